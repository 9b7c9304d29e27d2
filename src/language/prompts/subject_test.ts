import assert from "node:assert/strict";
import { hasSameSubject } from "./subject.ts";

const CHORES = Array.from({ length: 130 }, (_, i) => `Rename widget${i} in the sidebar`);

Deno.test("a prompt goes on with a subject, however long ago and however far apart its words were said", () => {
  const prompt = "Sign the webhook payload with the tenant's certificate";
  assert.equal(hasSameSubject(prompt, CHORES), false);
  for (const place of CHORES.keys()) {
    assert.equal(
      hasSameSubject(prompt, CHORES.toSpliced(place, 0, "The webhook needs a certificate per tenant")),
      true,
    );
    const once = CHORES.toSpliced(place, 0, "Mind the webhook");
    assert.equal(hasSameSubject(prompt, once), false);
    assert.equal(hasSameSubject(prompt, ["Ask each tenant", ...once, "Renew the certificate"]), true);
  }
});
