import assert from "node:assert/strict";
import { launcherName, spawnable, windowsLauncher } from "./launcher.ts";

Deno.test("the launcher for Windows echoes nothing, and finds Deno and the bundle beside itself", () => {
  const lines = windowsLauncher("deno-2.9.6.exe").split("\r\n");
  assert.equal(launcherName("windows"), "threadmind.cmd");
  assert.equal(lines[0], "@echo off");
  assert.ok(lines.includes("set DENO_NO_UPDATE_CHECK=1"));
  assert.match(lines.at(-2), /^"%~dp0deno-2\.9\.6\.exe" run .*--no-config .* "%~dp0main\.js" %\*$/);
});

Deno.test("only a Windows script is started through cmd.exe", () => {
  assert.deepEqual(spawnable("C:/A (b)/threadmind.cmd", "cmd.exe"), [
    "cmd.exe",
    "/d",
    "/c",
    "call",
    "C:\\A (b)\\threadmind.cmd",
  ]);
  for (const program of ["C:/a/threadmind.exe", "/a b/threadmind"]) {
    assert.deepEqual(spawnable(program, "cmd.exe"), [program]);
  }
});
