import { drawListing, listThreads } from "../features/threads/list_threads.ts";
import { getContext, getSummary } from "../features/threads/read_context.ts";
import type { Caller } from "../session/caller.ts";
import { Problem } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";
import type { Resource, ResourceTemplate } from "./sdk.ts";

const CONTEXT = "threadmind://context";
const TREE = "threadmind://tree";
const THREAD = "threadmind://thread/";

export const RESOURCES: Resource[] = [
  { uri: CONTEXT, name: "context", description: "The active thread's context", mimeType: "text/markdown" },
  { uri: TREE, name: "tree", description: "The tree of threads", mimeType: "text/plain" },
];

export const TEMPLATES: ResourceTemplate[] = [
  { uriTemplate: `${THREAD}{threadId}`, name: "thread", description: "A thread's summary", mimeType: "text/markdown" },
];

export function readResource(caller: Caller, uri: string): { mimeType: string; text: string } {
  if (uri === CONTEXT) return { mimeType: "text/markdown", text: getContext(caller) };
  if (uri === TREE) return { mimeType: "text/plain", text: drawListing(listThreads(caller)) };
  if (uri.startsWith(THREAD)) return { mimeType: "text/markdown", text: getSummary(caller, uri.slice(THREAD.length)) };
  throw new Problem(`There is no resource ${excerpt(uri)}.`, `Try ${CONTEXT}, ${TREE} or ${THREAD}<id>.`);
}
