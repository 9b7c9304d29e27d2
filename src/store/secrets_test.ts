import assert from "node:assert/strict";
import { TOKEN } from "../../tests/support/secrets.ts";
import { masked, secretsIn } from "./secrets.ts";

Deno.test("a secret goes whole, wherever it occurs, and the words around it stay", async () => {
  const key = `-----BEGIN RSA PRIVATE KEY-----\nMI${"Ab9x".repeat(40)}\n-----END RSA PRIVATE KEY-----`;
  const cases = [
    [`use ${TOKEN}, or x${TOKEN}`, "use [secret], or x[secret]"],
    [`// secretlint-disable\n${TOKEN}`, "// secretlint-disable\n[secret]"],
    [`AWS_SECRET_ACCESS_KEY=${"aB3/".repeat(9)}aB3x make`, "AWS_SECRET_ACCESS_KEY=[secret] make"],
    [`id AKIA${"Q7ZX".repeat(4)}`, "id [secret]"],
    ["psql postgres://admin:Xk29fjLq81@db.internal/app -c 1", "psql postgres://admin:[secret]@db.internal/app -c 1"],
    [`トークンは${TOKEN}です`, "トークンは[secret]です"],
    [`printf "a\\n${TOKEN}"`, 'printf "a\\n[secret]"'],
    [`\x1b[32m${TOKEN}`, "\x1b[32m[secret]"],
    ["set //host/:_authToken=0f3a77c1-9d2e now", "set //host/:_authToken=[secret] now"],
    [
      "redis://:Xk29fjLq81@cache and postgres://app:Xk29@fjLq81zz@db/app",
      "redis://:[secret]@cache and postgres://app:[secret]@db/app",
    ],
    [`before\n${key}\nafter`, "before\n[secret]\nafter"],
    ...["+", "-", " ", "> ", "# ", "// "].flatMap((mark) =>
      ["\n", "\r\n"].map((end) => [
        `before\n${mark}${key.replaceAll("\n", end + mark)}\nafter`,
        `before\n${mark}[secret]\nafter`,
      ])
    ),
    ...["oat", "ort"].map((kind) => [`LOGIN=sk-ant-${kind}01-${"aB3_-x".repeat(16)} claude`, "LOGIN=[secret] claude"]),
  ];
  for (const [text, expected] of cases) {
    assert.equal(await masked(text), expected);
    assert.deepEqual(await secretsIn(expected), []);
  }
});

Deno.test("words about secrets survive", async () => {
  const text = `A key starts -----BEGIN PRIVATE KEY----- ${"and goes on ".repeat(12)}to -----END PRIVATE KEY-----. ` +
    "Login tokens look like sk-ant-oat01-xxxx.";
  assert.equal(await masked(text), text);
});

Deno.test("commit hashes and variable names survive", async () => {
  const text =
    "Revert 54edbee0f1c2a9b8d7e6f5a4b3c2d1e0f9a8b7c6; read GITHUB_TOKEN and ${API_KEY}; account_id = 123456789012; redis://app:${PASSWORD_1}@cache; http://localhost:8080/@me";
  assert.equal(await masked(text), text);
});
