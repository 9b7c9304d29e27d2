import * as z from "zod";
import { KINDS, SECTION_KEYS } from "../markdown/sections.ts";
import { AUDIENCES } from "../model/audience.ts";
import { STATUSES } from "../model/thread.ts";
import { CLIENTS, writeInstructionFiles } from "../features/projects/instruction_files.ts";
import { drawListing, listThreads } from "../features/threads/list_threads.ts";
import { mergeThread } from "../features/threads/merge.ts";
import { createProject, listProjects, switchProject } from "../features/projects/projects.ts";
import { budgetOf, getContext } from "../features/threads/read_context.ts";
import { requestsFrom } from "../features/save/given_items.ts";
import { save } from "../features/save/save.ts";
import { setStatus } from "../features/threads/set_status.ts";
import { drawStats, statsOf } from "../features/status/stats.ts";
import { switchThread } from "../features/threads/switch_thread.ts";
import { createThread, deleteThread, rebaseThread } from "../features/threads/threads.ts";
import { lenientTool, type Tool, tool } from "./tool.ts";

/** Models fill in an optional argument with "" as often as they leave it out. */
const optionalId = z.string().optional().transform((id) => id || undefined);
const activeByDefault = optionalId.describe("Default: the active thread");
const names = z.preprocess((value) => typeof value === "string" ? [value] : value, z.array(z.string()).optional());
const maxTokens = z.number().min(1).optional().describe("Cut to about this size");

export const TOOLS: readonly Tool[] = [
  tool({
    name: "project_create",
    description: "Start a project, with its root thread `main`. Only when the user asks for one.",
    effect: "adds",
    input: {
      title: z.string(),
      systemContext: z.string().optional().describe("Text that every thread is given"),
      mode: z.enum(["solo", "team"]).optional(),
    },
    run: createProject,
  }),
  tool({ name: "project_list", description: "List the projects.", effect: "reads", input: {}, run: listProjects }),
  tool({
    name: "project_switch",
    description: "Move this conversation to another project, and get its context.",
    effect: "sets",
    returnsContext: true,
    input: { projectId: z.string() },
    run: (caller, { projectId }) => switchProject(caller, projectId),
  }),
  tool({
    name: "thread_create",
    description: "Start a thread for a new piece of work, and make it active. It inherits what lasts.",
    effect: "adds",
    input: { title: z.string(), parentId: activeByDefault },
    run: (caller, { title, parentId }) => createThread(caller, title, parentId),
  }),
  tool({
    name: "thread_switch",
    description: "Move this conversation to another thread, and get its context.",
    effect: "sets",
    returnsContext: true,
    input: { threadId: z.string(), maxTokens },
    run: (caller, { threadId, maxTokens }) => switchThread(caller, threadId, maxTokens),
  }),
  tool({
    name: "thread_list",
    description: "Show the tree of threads.",
    effect: "reads",
    input: {},
    run: (caller) => drawListing(listThreads(caller)),
  }),
  tool({
    name: "thread_status",
    description: "Mark a thread done or abandoned, or reopen it.",
    effect: "sets",
    input: {
      status: z.enum(STATUSES),
      threadId: activeByDefault,
      reason: z.string().optional().describe("Saved as a decision; the parent is told why a thread was abandoned"),
    },
    run: (caller, { status, threadId, reason }) => setStatus(caller, status, threadId, reason),
  }),
  tool({
    name: "thread_merge",
    description: "Finish a thread: its decisions, constraints and dead ends join its parent, which becomes active.",
    effect: "adds",
    input: {
      parentSummary: z.string().optional().describe("Rewrite the parent's summary as this instead"),
      threadId: activeByDefault,
    },
    run: (caller, { threadId, parentSummary }) => mergeThread(caller, threadId, parentSummary),
  }),
  tool({
    name: "thread_rebase",
    description: "Move a thread under another parent.",
    effect: "sets",
    input: { threadId: z.string(), newParentId: z.string() },
    run: (caller, { threadId, newParentId }) => rebaseThread(caller, threadId, newParentId),
  }),
  tool({
    name: "thread_delete",
    description: "Delete a thread and its descendants. Only when the user asks.",
    effect: "destroys",
    input: { threadId: z.string() },
    run: (caller, { threadId }) => deleteThread(caller, threadId),
  }),
  lenientTool({
    name: "memory_save",
    description: "Save what code can't tell, once settled or when the user corrects you. " +
      "Each item must stand alone months on: any reason given; for a rule, the user's words and what prompted them.",
    effect: "adds",
    alwaysLoad: true,
    input: {
      items: z.array(z.object({
        kind: z.enum(SECTION_KEYS.map((key) => KINDS[key]))
          .describe("A trap is a dead-end too. status and next-step replace those you were given"),
        text: z.string(),
        findBy: z.string().optional().describe(
          "Tasks or symptoms that should bring this up, as a newcomer would say them",
        ),
        for: z.enum(AUDIENCES).optional()
          .describe(
            "team (default; committed), task (ends with this work), me (private, this repository), me-everywhere",
          ),
        paths: z.array(z.string()).optional().describe("Files, folders or globs it is about"),
        supersedes: z.array(z.string()).optional().describe("Items it replaces, each by id or a unique part"),
        until: z.string().optional().describe("The last day it holds: YYYY-MM-DD"),
        check: z.object({}).optional().describe(
          "Stops a call that breaks this rule. Lists: neverRun (commands), neverEdit (globs), neverWrite (texts), " +
            "runBeforeCommit, except. strict: true only if the user asks",
        ),
      })),
    },
    run: (caller, input) => save(caller, ...requestsFrom(input)),
  }),
  tool({
    name: "summary_update",
    description:
      "Remove items, or edit a summary. With section: appends. Without: rewrites the whole summary (Markdown, ## headings).",
    effect: "destroys",
    input: {
      content: z.string().optional(),
      section: z.enum(SECTION_KEYS).optional(),
      replaceSection: z.boolean().optional(),
      remove: names.describe("Items to take out, each by id or a unique part"),
      supersedes: names.describe("Items that this one replaces, named likewise"),
      threadOnly: z.boolean().optional().describe("Holds only for this piece of work"),
      threadId: optionalId,
      paths: z.array(z.string()).optional().describe("Files, folders or globs it is about"),
    },
    run: (caller, request) => save(caller, request),
  }),
  tool({
    name: "context_get",
    description: "Get a thread's summary with what it inherits.",
    effect: "reads",
    returnsContext: true,
    input: { maxTokens, threadId: activeByDefault },
    run: (caller, { threadId, maxTokens }) => getContext(caller, threadId, budgetOf(maxTokens)),
  }),
  tool({
    name: "memory_search",
    description:
      "Search all threads, earlier prompts, commands and compaction summaries for something no longer in context.",
    effect: "reads",
    input: {
      query: z.string().optional(),
      path: z.string().optional().describe("A file to find items about"),
      limit: z.number().min(1).optional(),
      review: z.boolean().optional().describe("List what needs a look instead"),
    },
    async run(caller, request) {
      if (request.review) {
        return (await import("../features/review/review.ts")).reviewForAgent(caller, request.limit);
      }
      const { drawFound, search } = await import("../features/search/search.ts");
      return drawFound(search(caller, request));
    },
  }),
  tool({
    name: "stats_show",
    description: "Show when each thread was saved, and the measured size of recent conversations.",
    effect: "reads",
    input: {},
    run: (caller) => drawStats(statsOf(caller), caller.clock()),
  }),
  tool({
    name: "threadmind_init",
    description: "Write ThreadMind's instructions into files such as AGENTS.md, for agents that lack its plugin.",
    effect: "destroys",
    input: { clients: z.array(z.enum(CLIENTS)).min(1).optional().describe("Default: agents, generic") },
    run: (caller, { clients }) => writeInstructionFiles(caller, clients),
  }),
];
