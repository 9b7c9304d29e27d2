import assert from "node:assert/strict";
import { hasLastingRule, isGoAhead, isGreeting, isQuestion, rulesIn, saysCarryOn } from "./reading.ts";

function sorts(name, test, yes, no) {
  Deno.test(name, () => {
    assert.deepEqual({ missed: yes.filter((text) => !test(text)), taken: no.filter(test) }, { missed: [], taken: [] });
  });
}

sorts("a greeting is only a greeting", isGreeting, ["hi", "Hey Claude!", "good morning", "你好"], [
  "good",
  "hi, fix the build",
  "👍",
  "test",
]);

sorts("a go-ahead says nothing by itself", isGoAhead, [
  "yes",
  "ok do it",
  "contine",
  "lgtm, thanks!",
  "👍",
  "keep going",
  "where were we?",
  "what's next",
  "继续",
  "ja, mach weiter",
], ["no", "yes but in cents", "option 2", "go back to tabs", "keep going until friday", "test it", "go on port 80"]);

sorts("a question wants an answer and no work", isQuestion, [
  "what does buildQuery do?",
  "why is that slow",
  "is the header there? where?",
], [
  "can you add a header?",
  "why not use tabs?",
  "what is this? delete it",
  "what i want is a csv export",
  "how we do it here is lowercase commits",
  "where possible reuse the helpers",
  "add a naïve retry?",
]);

sorts("a rule is told by its wording", (text) => rulesIn(text).length > 0, [
  "only e2e tests for this one",
  "dont touch legacy/",
  "Don’t push",
  "no new deps",
  "tabs, not spaces",
  "use pnpm",
  "leave the footer alone",
  "ask me before you run migrations",
  "you can't change the schema",
  "do it without adding a dependency",
  "Redisは使わないで",
], [
  "add a footer",
  "i dont know",
  "never mind",
  "no idea",
  "no thanks",
  "keep going",
  "why do we only test this?",
  `look\n${"    at must.only (a.js:1:1)\n".repeat(9)}`,
]);

sorts("a standing rule is one for good", hasLastingRule, [
  "from now on use pnpm",
  "remember that staging is wombat-7",
  "never push to main",
  "always run the linter first",
  "never embed fonts",
  "always focus the first field",
  "from now on assume it is always utc",
], [
  "it never loads",
  "the test always fails",
  "i never said that",
  "never mind",
  "do you remember the port?",
  "i dont remember the port",
  "it crashes every time i click save",
  "only e2e tests for this one",
]);

sorts("carrying on is asked for in so many words", saysCarryOn, [
  "continue",
  "contine pls",
  "where were we?",
  "ok where did we leave off",
  "lets pick up where we left off",
  "sorry, had to clear. carry on with the second half",
  "Finish it",
  "back to work",
  "wo waren wir?",
  "続きをお願いします",
], [
  "hi",
  "set up continuous integration",
  "finish the onboarding tutorial",
  "add a resume upload field",
  "the script continues after an error",
  "add a back to top link",
  "the continue button is misaligned",
]);

Deno.test("many rules that begin alike are not taken for a pasted log", () => {
  const rules = Array.from({ length: 9 }, (_, i) => `never touch table number ${i}`);
  assert.deepEqual(rulesIn(rules.join("\n")), rules);
});
