import assert from "node:assert/strict";
import { scenario } from "../../../tests/support/sandbox.ts";
import { commandLine, guardedCommandLine, isGuarded } from "./shell.ts";

Deno.test("PowerShell is told to call a quoted path", () => {
  assert.deepEqual(
    ["C:/bin/tm.exe", "C:/Zoë O'Neil/tm.exe", "C:/O’Neil/tm.exe", "C:/$HOME/tm.exe"].map((path) =>
      commandLine("powershell", path, "status-line")
    ),
    [
      "C:/bin/tm.exe status-line",
      "& 'C:/Zoë O''Neil/tm.exe' status-line",
      "& 'C:/O’’Neil/tm.exe' status-line",
      "& ('C:/$' + 'HOME/tm.exe') status-line",
    ],
  );
});

Deno.test("a guarded command is spelled the same in every release, and is recognised", () => {
  const lines = ["posix", "powershell"].map((shell) => guardedCommandLine(shell, "/a b/tm", "hook stop"));
  assert.deepEqual(lines, [
    "[ -x '/a b/tm' ] || exit 0; exec '/a b/tm' hook stop",
    "if (-not (Test-Path -LiteralPath '/a b/tm')) { exit 0 }; & '/a b/tm' hook stop",
  ]);
  assert.deepEqual([...lines, "tm hook stop"].map(isGuarded), [true, true, false]);
});

scenario("in each shell that is here, the program takes the shell's place, and a missing one is silent", (repo) => {
  const shells = ["sh", "bash", "zsh", "fish"].filter((name) => !repo.exec("sh", "-c", `command -v ${name}`).code);
  for (const name of ["a b", `it's "so"`, "$HOME ${HOME} $(x) `x` !x *", "a\\\\b\\"]) {
    const program = `${repo.path}/${name}`;
    const line = guardedCommandLine("posix", program, "hook stop");
    assert.doesNotMatch(line, /\$[\w{]/);
    for (const shell of shells) assert.deepEqual(repo.exec(shell, "-c", line), { code: 0, out: "", err: "" });
    Deno.writeTextFileSync(program, '#!/bin/sh\necho "$PPID $*"', { mode: 0o755 });
    for (const shell of shells) assert.equal(repo.exec(shell, "-c", line).out, `${Deno.pid} hook stop`);
  }
}, { ignore: Deno.build.os === "windows" });
