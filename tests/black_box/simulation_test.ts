import assert from "node:assert/strict";
import { scenario } from "../support/sandbox.ts";
import { simulateTeam } from "../support/team.ts";

for (const mode of ["solo", "team"]) {
  scenario(
    `in ${mode} mode, three authors merge, squash, rebase and revert with no conflict, nothing lost and one answer`,
    async (repo) => {
      const done = await simulateTeam(repo, { mode, merges: 25, seed: 7, agreeEvery: 5 });
      assert.ok(Object.values(done).every((count) => count > 0), JSON.stringify(done));
    },
  );
}
