import { withSandbox } from "../../tests/support/sandbox.ts";
import { simulateTeam } from "../../tests/support/team.ts";
import { row } from "./measure.ts";

/** The simulation throws at the first conflict, lost item, returning item or superseded item in a context. */
export async function merges(): Promise<void> {
  await Promise.all(["solo", "team"].map((mode) =>
    withSandbox(async (repo) => {
      const done = await simulateTeam(repo, { mode, merges: 1_000, seed: 1, agreeEvery: 20 });
      const detail = `${done.added} items added, ${done.retracted} retracted, ${done.superseded} superseded, ` +
        `${done.landings} landings, ${done.reverts} reverts, ${done.threadMerges} thread merges, ${done.tidies} tidies`;
      row(`${mode} mode: no conflict and nothing lost in`, `${done.merges} merges`, detail);
    })
  ));
}
