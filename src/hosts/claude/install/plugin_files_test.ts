import assert from "node:assert/strict";
import { pluginFiles } from "./plugin_files.ts";

function serverOf(executable) {
  return JSON.parse(new Map(pluginFiles(executable)).get("plugin/.mcp.json")).mcpServers["thread-mind"];
}

Deno.test("the plugin runs an executable directly, and the package's Windows launcher through cmd.exe", () => {
  const [direct, script] = ["/a b/threadmind", "C:/a b/threadmind.cmd"].map(serverOf);
  assert.deepEqual([direct.command, direct.args], ["/a b/threadmind", ["mcp"]]);
  assert.match(script.command, /cmd\.exe$/i);
  assert.deepEqual(script.args, ["/d", "/c", "call", "C:\\a b\\threadmind.cmd", "mcp"]);
});
