import assert from "node:assert/strict";
import MarkdownIt from "markdown-it";
import { inert } from "./inert.ts";

/** What a site would show and search for references: the rendered page without its code. */
function liveText(markdown) {
  return new MarkdownIt({ html: true }).render(`- ${markdown}`).replace(/<code>.*?<\/code>/g, "…");
}

const ISSUE = "https://github.com/o/r/issues/77";

Deno.test("no reference that closes an issue, no mention and no image is left live", () => {
  for (
    const wording of [
      `Closes ${ISSUE}`,
      `Fixed: <${ISSUE}#issuecomment-1>.`,
      `closes [the bug](${ISSUE})`,
      "Implements https://gitlab.test/g/p/-/issues/77",
      "resolves GH-77",
      "RESOLVED gh-77",
      "**Fixes** o/r#77",
      "fixes:#77",
      "_Fixes_ _#77_",
      `Fixes ${"#1__ ".repeat(60)}#77`,
      "Closes issues #1, #2 and #77",
      `Closes ${ISSUE}, #77`,
      "Fixes ENG-77",
      "fixes \\#77",
      "A stray ` and it fixes #77",
      "Not code: \\`fixes #77\\`",
      "`code`@user77 and \\@user77 and _@user77_",
      "![chart](https://a.test/77.png)",
      "![a [b] `c`](https://a.test/a.png) ![d][e]",
      '<img src="https://a.test/a.png">',
    ]
  ) assert.doesNotMatch(liveText(inert(wording)), /77|<img/, wording);
  assert.doesNotMatch(liveText(inert("fixes &#35;12, &commat;ops")), /#12|@ops/);
});

Deno.test("other words stay as they are", () => {
  for (
    const wording of [
      "See #13 and [the guide](https://a.test/guide), or mail a@b.c",
      "The prefix #1 is **fixed** by `closes #2`, and \\* is no emphasis",
      "R&D uses items[0] and UTF-8!",
    ]
  ) assert.equal(inert(wording), wording);
});
