import assert from "node:assert/strict";
import { covers, overlap } from "./item_paths.ts";

const [COMPOSED, DECOMPOSED] = ["caf\u00e9.md", "cafe\u0301.md"];
const AT_THE_TOP = ["README.md", "db", "db/", "app/[id]", "@types", "!odd"];
const exists = (path) => AT_THE_TOP.includes(path);

/** Paths, the files that they cover, and files that they don't. */
const CASES = [
  [["*.[ch]"], ["a.c", "lib/x/a.h"], ["a.cc", "a.o"]],
  [["v[0-9][!a-c].md", "[[:upper:]]*.txt", "x[]-]"], ["v1d.md", "A.txt", "x]", "x-"], ["v1b.md", "vxd.md", "a.txt"]],
  [["?.md"], ["a.md", "😀.md"], ["ab.md"]],
  [["Dockerfile"], ["Dockerfile", "api/Dockerfile"], ["api/Dockerfile.dev"]],
  [["README.md", "db/"], ["README.md", "db/1.sql"], ["docs/README.md", "api/db/1.sql", "dbx/1.sql"]],
  [["migrations/"], ["migrations/1.sql", "api/migrations/up/1.sql"], ["bin/migrations"]],
  [["/*.md", "/out"], ["a.md", "out/a.js"], ["docs/a.md", "web/out/a.js"]],
  [["src/*.ts"], ["src/a.ts"], ["src/x/a.ts", "web/src/a.ts"]],
  [["a/**/b", "c/**", "**/d/e"], ["a/b", "a/x/y/b/f", "c/f", "x/d/e"], ["a/xb", "c", "d/x/e"]],
  [["*.ts", "!gen/**", "gen/kept.ts"], ["a.ts", "gen/kept.ts"], ["gen/a.ts"]],
  [["src", "!*_test.ts"], ["src/a.ts"], ["src/a_test.ts"]],
  [["*.md", "!README.md"], ["docs/README.md"], ["README.md"]],
  [["!gen/**"], [], ["a.ts", "gen/a.ts"]],
  [["@src/a.ts", "b.ts:12", "c.ts:3:4", "d.ts#L5-L9"], ["src/a.ts", "x/b.ts", "c.ts", "d.ts"], ["e.ts"]],
  [["@types", "!odd"], ["@types/a.ts", "!odd"], ["types/a.ts"]],
  [[DECOMPOSED], [COMPOSED, `docs/${DECOMPOSED}`], ["cafe.md"]],
  [[`docs/${COMPOSED}`], [`docs/${DECOMPOSED}`], []],
  [["src/*.{ts,tsx}", "{Makefile,go.mod}"], ["src/a.tsx", "x/go.mod"], ["src/a.js"]],
  [["app/[id]"], ["app/[id]/page.tsx"], ["app/i/page.tsx"]],
  [["web/[...slug]/*.tsx"], ["web/[...slug]/page.tsx"], ["web/slug/page.tsx"]],
  [["a\\*.md", "\\!b", "c[.md"], ["a*.md", "!b", "c[.md"], ["ax.md"]],
  [["", "/", "!"], [], ["a.ts"]],
];
for (const [paths, covered, others] of CASES) {
  Deno.test(`what ${JSON.stringify(paths)} covers`, () => {
    assert.deepEqual([...covered, ...others].filter((file) => covers({ paths }, file, exists)), covered);
  });
}

Deno.test("a name that was at the top when it was saved stays there once its file is gone", () => {
  const coversNested = (was) => covers({ paths: ["index.ts"], was: [was] }, "src/index.ts", exists);
  assert.deepEqual(["0123456789ab", "folder", "-", ""].map(coversNested), [false, false, true, true]);
});

Deno.test("an exception overlaps nothing", () => {
  assert.ok(overlap({ paths: ["src/a.ts"] }, { paths: ["src"] }, exists));
  assert.ok(!overlap({ paths: ["src", "!a.md"] }, { paths: ["*.md"] }, exists));
});

Deno.test("globs that would keep a regular expression busy for years get an answer", () => {
  const choices = `{${"a,".repeat(150)}a}`;
  for (const glob of ["*a".repeat(400), "**/a/".repeat(150), "*[a]".repeat(200), "[".repeat(900), choices.repeat(3)]) {
    assert.ok(!covers({ paths: [`${glob}b`] }, `${"a/".repeat(100)}${"a".repeat(250)}`, exists));
  }
});
