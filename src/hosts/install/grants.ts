import { OPTION_NAMES } from "../../session/options.ts";

/** The tools that read or save. Deleting, starting a project and writing instruction files are always asked about. */
export const ALLOWED_TOOLS = [
  "context_get",
  "memory_save",
  "memory_search",
  "project_list",
  "project_switch",
  "stats_show",
  "summary_update",
  "thread_create",
  "thread_list",
  "thread_merge",
  "thread_rebase",
  "thread_status",
  "thread_switch",
];

/** The user's variables that the server reads. An agent may pass a server none that isn't named. */
export const SERVER_VARIABLES = [
  ...[...OPTION_NAMES, "attended", "author", "disable", "root", "home"].map((name) =>
    `THREADMIND_${name.toUpperCase()}`
  ),
  "CI",
  "XDG_CONFIG_HOME",
];
