// The licences of the libraries that the bundle holds, which every copy of it must carry.
import { join } from "pathe";
import { ROOT } from "./shared.ts";

interface Library {
  name: string;
  version: string;
  localPath: string;
}

const LICENCE_FILE = /^(licen[cs]e|copyright)/i;

export function notices(): string {
  const { npmPackages } = JSON.parse(deno("info", "--json", "src/main.ts"));
  // Unless it is minified, a bundle names each file that it holds in a comment.
  const code = deno("bundle", "--quiet", "--platform=browser", "src/main.ts");
  const bundled = Object.values<Library>(npmPackages).filter(({ name, version }) =>
    code.includes(`/${name}/${version}/`)
  );
  return bundled.map(noticeOf).join(`\n\n${"-".repeat(80)}\n\n`) + "\n";
}

function noticeOf({ name, version, localPath }: Library): string {
  const file = [...Deno.readDirSync(localPath)].find((entry) => LICENCE_FILE.test(entry.name));
  if (!file) throw new Error(`${name} has no licence file.`);
  return `${name} ${version}\n\n${Deno.readTextFileSync(join(localPath, file.name)).trim()}`;
}

function deno(...args: string[]): string {
  const { success, stdout } = new Deno.Command(Deno.execPath(), { args, cwd: ROOT, stderr: "inherit" }).outputSync();
  if (!success) throw new Error(`deno ${args[0]} failed.`);
  return new TextDecoder().decode(stdout);
}
