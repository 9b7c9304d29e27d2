import assert from "node:assert/strict";
import { excludes, includes, scenario, sleep } from "../support/sandbox.ts";

const range = (count) => Array.from({ length: count }, (_, i) => i);
const add = (server, content) => server.call("summary_update", { section: "decisions", content });

scenario("four servers saving 50 items each at once lose none", async (repo) => {
  repo.seed();
  const servers = await Promise.all(range(4).map(() => repo.server()));
  await Promise.all(servers.flatMap((server, s) => range(50).map((i) => add(server, `item ${s}.${i}`))));
  assert.equal(new Set(repo.tm("context").match(/^- item \d\.\d+$/gm)).size, 200);
  excludes(repo.tm("tree"), "Warning");
});

scenario("servers killed while writing lose nothing acknowledged, and leave every file sound", async (repo) => {
  repo.seed().tm("save", "-s", "state", "padding ".repeat(3_000));
  const acknowledged = [];
  for (const round of range(5)) {
    await Promise.all(
      range(3).map(async (s) => {
        const server = await repo.server();
        const save = (i) =>
          add(server, `item ${round}.${s}.${i}`).then(() => acknowledged.push(`- item ${round}.${s}.${i}\n`));
        await save(0);
        const saves = Promise.allSettled(range(200).map((i) => save(i + 1)));
        await sleep(40 + 13 * round + 7 * s);
        server.child.kill("SIGKILL");
        assert.ok((await saves).some(({ status }) => status === "rejected"), "the kill came after the last write");
      }),
    );
    includes(repo.tm("context"), ...acknowledged);
    excludes(repo.tm("tree"), "Warning");
  }
  assert.equal(repo.git("status", "--porcelain"), " M .threadmind/threads/app/api.md");
});
