import assert from "node:assert/strict";
import * as fc from "fast-check";
import { holds } from "../../tests/support/arbitrary.ts";
import { isTriggered, triggersOf } from "../checks/triggers.ts";
import { commandsIn } from "./parse.ts";
import { matchesCommand } from "./pattern.ts";
import { writesOf } from "./writes.ts";

const PATTERN = "git push --force";
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function isStopped(line, pattern = PATTERN, shell = "posix") {
  return isTriggered(triggersOf([{ neverRun: [pattern] }]), line, line) &&
    commandsIn(line, shell).some(({ words }) => matchesCommand(pattern, words));
}

const spelling = fc.constantFrom(
  "git push --force",
  "git push origin main --force",
  "/usr/bin/git -C ../app push --force origin",
  `"git" 'push' --for"ce"`,
  "\\git \\\n  push --force",
  "git -c user.name=x --no-pager push --force=yes 2>&1",
);
const prefix = fc.constantFrom(
  ...["", "A=1 B='x y' ", "sudo ", "sudo -u deploy -E ", "env -i A=1 ", "timeout -s KILL 10s ", "xargs -n 1 -I {} "],
  ...["nohup nice -n 5 ", "command ", "npx --yes ", "time "],
);
const SYNTAX = [
  (line) => `echo start; ${line}`,
  (line) => `true && { ${line}\n} || false`,
  (line) => `ls | (${line}\n) | cat`,
  (line) => `( ${line}\n) &`,
  (line) => `echo "a $( ${line}\n) b"`,
  (line) => `X=$( ${line}\n)`,
  (line) => `diff <( ${line}\n) b`,
  (line) => `if test -f a; then ${line}\nfi`,
  (line) => `for i in 1 2; do ${line}\ndone > log`,
  (line) => `case a in a) ${line}\n;; esac`,
  (line) => `f() { ${line}\n}; f`,
  (line) => `bash -lc ${quoted(line)}`,
  (line) => `sh -o errexit -c ${quoted(line)} name`,
  (line) => `eval ${quoted(line)}`,
  (line) => `bash <<'END${line.length}'\n${line}\nEND${line.length}`,
  (line) => `cat <<END${line.length}\n$( ${line}\n)\nEND${line.length}`,
];
const DATA = [
  (line) => `git commit -m ${quoted(line)}`,
  (line) => `grep -r ${quoted(line)} docs`,
  (line) => `echo ${quoted(`$(${line})`)}`,
  (line) => `cat > notes.md <<'DATA'\n${line}\n$(${line})\nDATA`,
  (line) => `git commit -m "$(cat <<'DATA'\nNever run:\n${line}\nDATA\n)"`,
  (line) => `X=${quoted(line)} make`,
  (line) => `ls ${line.split("\n").map((each) => `# ${each}`).join("\n")}`,
  (line) => `bash script.sh ${quoted(line)}`,
];
const layers = fc.array(fc.constantFrom(...SYNTAX), { maxLength: 4 });
const wrapped = (line, wrappers) => wrappers.reduce((inner, wrap) => wrap(inner), line);

holds("a forbidden command is stopped in any real syntax", [spelling, prefix, layers], (command, before, wrappers) => {
  const line = wrapped(before + command, wrappers);
  assert.ok(isStopped(line), line);
}, 1_000);

holds("as data it never is", [spelling, fc.constantFrom(...DATA), layers], (command, asData, wrappers) => {
  const line = wrapped(asData(command), wrappers);
  assert.ok(!isStopped(line), line);
}, 1_000);

Deno.test("a pattern's words come first, and its options anywhere", () => {
  const cases = {
    "git push --force": [[], [
      "git push --force-with-lease",
      "git log push --force",
      "git push -- --force",
      "command -v git push",
    ]],
    "rm -rf": [["rm -fr a", "rm a -r -f", "rm -Rrfv a", "find . -exec rm -rf {} +"], [
      "rm -r a",
      "rm -f a",
      "firm -rf",
    ]],
    "npm install": [["npm --prefix web install x", "npm.cmd install"], [
      "npm run install",
      "pnpm install",
      "npm installs",
    ]],
    "git commit --no-verify": [["git commit -m x --no-verify"], [
      "git commit -m --no-verify",
      "git commit -m 'a --no-verify'",
    ]],
    "cargo --profile release": [["cargo build --profile release", "cargo build --profile=release"], [
      "cargo build --profile dev",
    ]],
    "go test -tags=slow": [["go test -tags slow ./...", "go test -tags=slow"], ["go test -tags fast"]],
    "cargo update": [["cargo +nightly update"], ["cargo +nightly build"]],
    "git checkout -- .": [["git checkout -- ."], ["git checkout main", "git checkout -- a.ts"]],
    "./deploy.sh": [["bash deploy.sh", "sh -x ./deploy.sh prod"], ["bash -n deploy.sh", "cat deploy.sh"]],
    "pytest": [["python -u -m pytest", "uvx pytest"], ["python run.py -m pytest"]],
    "prettier --write": [["npx prettier@3 --write .", "pnpm exec prettier . --write"], ["prettier --check ."]],
    "kubectl delete prod-*": [["kubectl -n a delete prod-db"], ["kubectl delete test-prod-db"]],
    "pip install": [["python3 -m pip install x"], ["uv pip install x"]],
    "sudo": [["sudo ls"], ["echo sudo"]],
  };
  for (const [pattern, [stopped, passed]] of Object.entries(cases)) {
    assert.deepEqual([...stopped, ...passed].filter((line) => isStopped(line, pattern)), stopped, pattern);
  }
});

Deno.test("PowerShell is split plainly", () => {
  assert.ok(isStopped("cd app; & 'C:\\Git\\git.exe' push --force | Out-Null", PATTERN, "powershell"));
  assert.ok(!isStopped('Write-Host "a; git push --force"', PATTERN, "powershell"));
});

Deno.test("the files that a line writes are those of its redirections and of the usual commands", () => {
  const cases = {
    "echo a > x 2>&1; cat < in >> y; { ls; } &> z": ["x", "y", "z"],
    "sed -i.bak -e s/a/b/ x y; sed -i '' s/a/b/ z; sed -n p in": ["x", "y", "z"],
    "rm -rf x; git rm y | tee -a z": ["x", "y", "z"],
    "cp .env .env.bak; cp a b c; cp d e/": [".env.bak", "c/a", "c/b", "e//d"],
    "cp in x; mv y z": ["x", "x/in", "z", "z/y", "y"],
  };
  for (const [line, files] of Object.entries(cases)) {
    assert.deepEqual(commandsIn(line).flatMap(writesOf).map(({ path }) => path), files, line);
  }
  assert.deepEqual(commandsIn("cd a && (cd b; ls); ls").map(({ folders }) => folders.join("/")), ["", "a", "a/b", "a"]);
});
