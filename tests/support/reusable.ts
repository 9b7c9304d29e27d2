// Hundreds of tests begin with the same few commands, each a process. They run once in a test file, and are then copied.
import { createHash } from "node:crypto";

/**
 * Wraps steps that only change a sandbox's files. Where they have run before on the very same files, with the same
 * arguments and environment, their result is written out instead. So the times in what they saved may be minutes old.
 */
export function reusable(steps) {
  const results = new Map();
  return (folder, ...args) => {
    const before = contentsOf(folder.sandbox.dir);
    const key = digestOf(before, [folder.path, folder.bin, folder.env, args]);
    if (results.has(key)) {
      rewrite(before, results.get(key));
    } else {
      steps(folder, ...args);
      results.set(key, contentsOf(folder.sandbox.dir));
    }
    return folder;
  };
}

/** By path, each folder before what it has. Only a file has bytes. */
function contentsOf(dir, contents = new Map()) {
  for (const name of [...Deno.readDirSync(dir)].map(({ name }) => name).sort()) {
    const path = `${dir}/${name}`;
    const { isFile, isDirectory, mode } = Deno.lstatSync(path);
    contents.set(path, { mode, bytes: isFile ? Deno.readFileSync(path) : undefined });
    if (isDirectory) contentsOf(path, contents);
  }
  return contents;
}

function digestOf(contents, ...rest) {
  const hash = createHash("sha1").update(JSON.stringify(rest));
  for (const [path, { mode, bytes }] of contents) hash.update(`\0${path}\0${mode}\0`).update(bytes ?? "");
  return hash.digest("hex");
}

function rewrite(before, after) {
  const isKept = (path) => before.has(path) && after.has(path) && areEqual(before.get(path), after.get(path));
  for (const path of [...before.keys()].reverse()) if (!isKept(path)) Deno.removeSync(path);
  for (const [path, { mode, bytes }] of after) {
    if (isKept(path)) continue;
    if (bytes) Deno.writeFileSync(path, bytes, { mode });
    else Deno.mkdirSync(path, { mode });
  }
}

function areEqual(a, b) {
  return a.mode === b.mode && a.bytes?.length === b.bytes?.length && (a.bytes ?? []).every((x, i) => x === b.bytes[i]);
}
