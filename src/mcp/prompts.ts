import { SHORTCUTS, WHEN_TO_SAVE } from "../context/guidance.ts";
import { drawListing, listThreads } from "../features/threads/list_threads.ts";
import { getContext } from "../features/threads/read_context.ts";
import { drawStats, statsOf } from "../features/status/stats.ts";
import type { Caller } from "../session/caller.ts";
import type { Prompt } from "./sdk.ts";

type Arguments = Record<string, string | undefined>;

interface PromptDefinition extends Prompt {
  /** A prompt changes nothing itself: one that should asks the agent to call a tool. */
  text(given: Arguments, caller: Caller): string;
}

const required = (name: string): { name: string; required: boolean } => ({ name, required: true });
const optional = (name: string): { name: string; required: boolean } => ({ name, required: false });
const call = (tool: string, input: Arguments): string => `Call ${tool} with ${JSON.stringify(input)}.`;

function summarize({ content, topic }: Arguments): string {
  if (content) return `Save this with memory_save, keeping a rule word for word:\n\n${content}`;
  if (topic) return `Save what was settled about "${topic}". ${WHEN_TO_SAVE}`;
  return `Save what this conversation has settled, its status and its next step. ${WHEN_TO_SAVE}`;
}

export const PROMPTS: readonly PromptDefinition[] = [
  {
    name: "start-thread",
    description: "Load the active thread's context",
    text: (_, caller) => `${getContext(caller)}\n\nCarry on from this context.`,
  },
  { name: "summarize-thread", description: "Save this conversation", arguments: [optional("topic")], text: summarize },
  { name: "tm-help", description: "List the shortcuts", text: () => `Show this as a list. ${SHORTCUTS}` },
  { name: "tm-context", description: "Show the context", text: (_, caller) => getContext(caller) },
  { name: "tm-tree", description: "Show the thread tree", text: (_, caller) => drawListing(listThreads(caller)) },
  {
    name: "tm-create",
    description: "Start a thread",
    arguments: [required("title")],
    text: ({ title }) => call("thread_create", { title }),
  },
  {
    name: "tm-switch",
    description: "Switch to a thread",
    arguments: [required("threadId")],
    text: ({ threadId }) => call("thread_switch", { threadId }),
  },
  {
    name: "tm-summary",
    description: "Save to the active thread",
    arguments: [optional("content"), optional("topic")],
    text: summarize,
  },
  {
    name: "tm-rebase",
    description: "Move a thread under another parent",
    arguments: [required("threadId"), required("newParentId")],
    text: ({ threadId, newParentId }) => call("thread_rebase", { threadId, newParentId }),
  },
  { name: "tm-stats", description: "Show statistics", text: (_, caller) => drawStats(statsOf(caller), caller.clock()) },
  { name: "tm-review", description: "Review the memory", text: () => 'Call memory_search with {"review":true}.' },
  { name: "tm-init", description: "Write the instruction files", text: () => "Call threadmind_init." },
];
