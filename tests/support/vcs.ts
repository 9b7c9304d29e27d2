import { scenario } from "./sandbox.ts";

/** A folder with jj, and a git that has reftable. */
const VCS_BIN = Deno.env.get("VCS_BIN");

/** A scenario with those programs first on PATH. Without them it is skipped. */
export function vcsScenario(name, body) {
  scenario(name, (repo) => {
    repo.sandbox.env.PATH = `${VCS_BIN}:${repo.env.PATH}`;
    Object.assign(repo.sandbox.env, { JJ_USER: "Dev One", JJ_EMAIL: "dev@example.com" });
    return body(repo.at("."));
  }, { ignore: !VCS_BIN });
}
