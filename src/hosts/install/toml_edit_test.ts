import assert from "node:assert/strict";
import { isSame, withValue } from "./settings.ts";
import { parseToml, tomlEditedTo } from "./toml_edit.ts";

const LAYOUTS = {
  "an empty file": "",
  "tables and comments": '# Mine\nmodel = "x" # best\n\n[servers.a]\ncommand = "a"\n\n# The end\n',
  "CRLF and a BOM": '\ufeffmodel = "x"\r\n\r\n[b]\r\nwhen = 2026-01-02\r\n',
  "dotted keys": 'servers.a.command = "a"\n[b]\nc = 1.0\n',
  "dotted keys in our entry": '[servers]\nours.command = "old" # by hand\n',
  "an inline table": 'servers = { a = { command = "a" } }\n',
  "an inline entry": '[servers]\nours = { command = "old" }\n',
  "our entry, quoted": '[servers."ours"] # by hand\ncommand = "old"\n\n[servers.ours.env]\nA = "b"\n',
  "a header inside a string": 'text = """\n[servers.ours]\n"""\n[[list]]\na = 1\n[[list]]\na = 2\n',
};

for (const [name, text] of Object.entries(LAYOUTS)) {
  Deno.test(`TOML with ${name} is added to, and is as it was when that is taken back`, () => {
    const before = parseToml(text, "config");
    const entry = { ...before.servers?.ours, command: `C:\\it's "x"`, args: ["a"], tools: { b: { mode: "c" } } };
    const wanted = withValue(before, ["servers", "ours"], entry);
    const added = tomlEditedTo(text, wanted);
    assert.ok(isSame(parseToml(added, "config"), wanted));
    assert.equal(tomlEditedTo(added, before), text);
  });
}

Deno.test("a comment on a line that goes stays", () => {
  assert.equal(tomlEditedTo("[a]\nb = 1 # why\n", {}), "# why\n");
});

Deno.test("invalid TOML is reported with its line", () => {
  assert.throws(() => parseToml("a = 1\na = 2\n", "config"), /config:2 is not valid TOML/);
});
