import { join } from "pathe";
import { isReminder } from "../../context/guidance.ts";
import type { PastRow, TranscriptArchive } from "../../session/journal/past.ts";
import { localFiles } from "../../store/retention.ts";
import { variable } from "../../util/environment.ts";
import { conform, isRecord, parseJson } from "../../util/json.ts";
import { homeDir } from "../install/places.ts";
import { typedIn } from "../typed.ts";

export const CODEX_HISTORY: TranscriptArchive = { transcripts, reader };

const ROW = {
  timestamp: "",
  type: "",
  payload: {
    type: "",
    cwd: "",
    message: "",
    forked_from_id: "",
    parent_thread_id: "",
    git: { repository_url: "", commit_hash: "" },
    item: { type: "", content: [{ text: "" }] },
  },
};
const MATTERS = /"type": ?"(?:session_meta|turn_context|compacted|user_message|UserMessage)"/;

function transcripts(): { path: string; conversation: string }[] {
  const home = variable("CODEX_HOME") ?? join(homeDir(), ".codex");
  return ["sessions", "archived_sessions"].flatMap((folder) => localFiles(join(home, folder))).flatMap(({ path }) => {
    const conversation = /\/rollout-[\d-]{10}T[\d-]{8}-([^/]+)\.jsonl(?:\.zst)?$/.exec(path)?.[1];
    return conversation ? [{ path, conversation }] : [];
  });
}

/** Reads the events that Codex shows, since the messages that it sends have its own text in the user's name too. */
function reader(): (line: string) => PastRow | undefined {
  return (line) => {
    // A row's types come before any text of its own.
    if (!MATTERS.test(line.slice(0, 400))) return undefined;
    const { timestamp, type, payload } = conform(parseJson(line), ROW);
    const at = Date.parse(timestamp);
    if (type === "turn_context") return { cwd: payload.cwd };
    if (type === "session_meta") {
      const hasParent = "source" in payload && isRecord(payload.source) && "subagent" in payload.source;
      const isDelegated = hasParent || Boolean(payload.parent_thread_id);
      const checkout = { url: payload.git.repository_url, commit: payload.git.commit_hash };
      return { cwd: payload.cwd, forkOf: payload.forked_from_id, isDelegated, checkout };
    }
    if (type === "compacted") {
      const text = payload.message.replace(/^Another language model started.*\n/, "");
      return { texts: [{ kind: "summary", text, at }] };
    }
    if (type !== "event_msg") return undefined;
    const isItem = payload.type === "item_completed" && payload.item.type === "UserMessage";
    if (!isItem && payload.type !== "user_message") return undefined;
    const text = isItem ? payload.item.content.map((part) => part.text).join("\n") : payload.message;
    if (isReminder(text) || /^\s*<(?:hook_prompt|environment_context|user_instructions)\b/.test(text)) return undefined;
    return { texts: [{ kind: "prompt", text: typedIn(text), at }] };
  };
}
