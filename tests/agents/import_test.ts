import { startClaude } from "../support/claude.ts";
import { textOf } from "../support/model.ts";
import { padding } from "../support/recalling.ts";
import { NEW, OLD, writeNew, writeOld } from "../support/records.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { asList } from "../support/saving.ts";

scenario("a prompt recalls an imported record, and not the one that it superseded", async (repo) => {
  repo.init();
  repo.tm("save", "-s", "decisions", "--", asList(padding(120)));
  writeOld(repo);
  repo.tm("import", "--yes");
  writeNew(repo);
  repo.tm("import", "--yes");
  const claude = startClaude(repo);
  excludes(textOf((await claude.say("Hello")).requests[0]), NEW, OLD);
  const told = textOf((await claude.say("How are webhooks queued?")).requests[0]);
  includes(told, `, 2024-03-05, main] Webhook outbox: ${NEW}`, "docs/adr/0002-outbox.md");
  excludes(told, "RabbitMQ");
});
