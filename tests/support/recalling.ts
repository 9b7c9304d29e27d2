import { reusable } from "./reusable.ts";
import { asList } from "./saving.ts";

export const SHOP = {
  port: "The server listens on port 8080, because the proxy owns 80",
  webhooks: "Webhooks are signed with HMAC-SHA256 and retried five times",
  money: "Prices are stored as integer cents, never floats",
  images: "Product images are resized on upload with sharp",
  login: "Login uses magic links sent by email, no passwords",
  dates: "Timestamps are UTC in the database and local in the browser",
  invoices: "Invoices are rendered to PDF by a nightly job",
  search: "Catalogue search uses Postgres trigram indexes",
  flags: "Feature flags live in flags.yaml and are read at boot",
};
export const RULE = "Never log card numbers";
export const DEAD_END = "Upgrading node-gyp does not cure the bcrypt ELF header error; rebuild bcrypt in the container";
/** An edit that `SHOP.money` bears on, and a command that `SHOP.webhooks` does. */
export const FLOATS = "const prices = rows.map((row) => parseFloat(row.cents)); // floats";
export const SIGNING = "echo sign webhooks with HMAC";
export const REASON = "Redis lost every session on failover";

/** A project whose items are in thread `earlier`, so that a start on thread `now` has none of them. */
export const withSibling = reusable((repo, decisions = Object.values(SHOP)) => {
  repo.init();
  repo.tm("save", "-s", "constraints", RULE);
  repo.commit();
  repo.tm("create", "Earlier");
  repo.tm("save", "-s", "decisions", "--", asList(decisions));
  repo.tm("create", "Now", "--parent", "main");
});

export function saveEarlier(repo, section, text, ...flags) {
  repo.tm("save", "-t", "earlier", "-s", section, ...flags, "--", text);
}

export function abandonRedis(repo) {
  repo.tm("create", "Redis session cache", "--parent", "earlier");
  repo.tm("save", "## Decisions\n- Redis keys expire after an hour\n## State\n- Redis is half wired in");
  repo.tm("abandon", REASON);
  repo.tm("switch", "now");
}

/** Items about nothing that a test asks for, each of about 110 characters. */
export function padding(count, word = "Panel") {
  return Array.from(
    { length: count },
    (_, i) =>
      `${word} ${1000 + i} of the dashboard keeps its legend under the chart, so narrow tablets show all of its axis`,
  );
}

/** A conversation that has been given its start. Each hook returns its context, or "". */
export async function listen(folder, session_id = "session-1") {
  const server = await folder.server();
  const hook = async (event, fields) =>
    (await server.hook(event, { session_id, cwd: folder.path, ...fields })).context ?? "";
  const { context, notice } = await folder.hook("session-start", { session_id, source: "startup" });
  const onFile = (event, tool_name) => (file, new_string) =>
    hook(event, {
      hook_event_name: "PostToolUse",
      tool_name,
      tool_input: { file_path: folder.file(file), new_string },
    });
  const onCommand = (hook_event_name) => (command, error) =>
    hook("branch-check", { hook_event_name, tool_name: "Bash", tool_input: { command }, error });
  return {
    start: context,
    notice,
    hook,
    server,
    prompt: (prompt) => hook("user-prompt", { prompt }),
    read: onFile("file-read", "Read"),
    edit: onFile("file-edited", "Edit"),
    fail: onCommand("PostToolUseFailure"),
    pass: onCommand("PostToolUse"),
  };
}
