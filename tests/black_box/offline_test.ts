import assert from "node:assert/strict";
import { branchWith, mergeBranch, project, startIn } from "../support/branches.ts";
import { listen } from "../support/recalling.ts";
import { includes, scenario } from "../support/sandbox.ts";
import { cloneOf } from "../support/team.ts";

const COMMANDS = [
  ...[
    "tree",
    "context",
    "items --all",
    "search sqlite",
    "why README.md",
    "stats",
    "history",
    "review",
    "check",
    "diff",
  ],
  ...["import", "tidy --yes --landed", "create Next", "save -s decisions --path README.md Brief", "merge", "restore"],
  ...["link api", "switch main", "done -t api", "abandon -t api Slow", "brief", "doctor", "forget --yes"],
];

/** A clone with no old content, whose origin has to be reached through a script that records each attempt. */
function bloblessClone(repo) {
  project(repo).tm("save", "-s", "decisions", "--path", "README.md", "The readme stays brief");
  repo.tm("create", "API");
  repo.commit();
  repo.git("branch", "base");
  for (const name of ["one", "two"]) {
    branchWith(repo, name, `## Decisions\n- Landed ${name}`, "--parent", "main");
    repo.write("README.md", name);
    repo.commit();
    mergeBranch(repo, name);
    repo.tm("save", "-t", "main", "-s", "decisions", `Saved after ${name}`);
    repo.commit();
  }
  repo.git("config", "uploadpack.allowFilter", "true");
  const clone = cloneOf(repo, "partial", `file://${repo.path}`, "--filter=blob:none");
  repo.write("../upload-pack", `#!/bin/sh\necho >> ${repo.file("../fetches")}\nexec git-upload-pack "$@"\n`, {
    mode: 0o755,
  });
  clone.git("config", "remote.origin.uploadpack", repo.file("../upload-pack"));
  clone.git("switch", "-qc", "style");
  clone.tm("save", "-t", "main", "-s", "constraints", "Indent with blanks");
  clone.commit();
  clone.git("switch", "-q", "main");
  return clone;
}

async function useEverything(folder) {
  includes(await startIn(folder), "Indent with blanks", "Landed two");
  const { prompt, read, server } = await listen(folder);
  await prompt("what about the readme?");
  await read("README.md");
  await server.end();
  for (const command of COMMANDS) assert.ok(folder.exec(folder.bin, ...command.split(" ")).code <= 1, command);
}

scenario("no command, hook or tool lets git fetch", async (repo) => {
  const clone = bloblessClone(repo);
  const refusal = clone.fails(1, "diff", "--base", "origin/base");
  await useEverything(clone);
  assert.equal(repo.exists("../fetches"), false);

  // The cure works, which also shows that a fetch would have been seen.
  clone.git(.../git (diff .*)/.exec(refusal)[1].split(" "));
  assert.equal(repo.exists("../fetches"), true);
  includes(clone.tm("diff", "--base", "origin/base"), "Landed one");
});

const CAN_TRACE = Deno.build.os === "linux" &&
  new Deno.Command("sh", { args: ["-c", "strace -f -o /dev/null true"] }).outputSync().success;

scenario(
  `no command, hook or tool opens a connection${CAN_TRACE ? "" : " (skipped: strace can't run here)"}`,
  async (repo) => {
    const clone = bloblessClone(repo);
    const log = repo.file("../sockets");
    const traced = (program) =>
      `#!/bin/sh\nexec strace -f --seccomp-bpf -qq -A -o ${log} -e trace=socket,connect ${program} "$@"\n`;
    repo.write("../traced", traced(repo.bin), { mode: 0o755 });
    await useEverything(clone.using(repo.file("../traced")));
    assert.doesNotMatch(repo.read(log), /AF_INET/);

    // A connection would have been seen. This one is to a port of the test's own.
    const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    repo.write("../traced", traced("bash"));
    repo.exec(repo.file("../traced"), "-c", `: > /dev/tcp/127.0.0.1/${listener.addr.port}`);
    listener.close();
    assert.match(repo.read(log), /AF_INET/);
  },
  { ignore: !CAN_TRACE },
);
