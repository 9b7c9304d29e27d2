import type { HostTraits } from "../../session/host_traits.ts";
import { spawnable } from "../../util/launcher.ts";
import { canonical } from "../../util/paths.ts";
import { lookAt } from "../examine.ts";
import { AgentFolder } from "./agent_folder.ts";
import { asWarnings, partState } from "./diagnoses.ts";
import type { Diagnosis, Installer } from "./installer.ts";
import { OwnFile } from "./own_file.ts";
import { cmdExe, ownPath } from "./places.ts";
import { notFound, onPath, versionOf } from "./programs.ts";
import RELAY from "./relay.js" with { type: "text" };

const HEADER = "// Written by `threadmind setup`, which will write over any change. It passes events to ThreadMind.";

/** An agent that loads one script of ours, which also adds the server. Its program has the host's name. */
export interface ScriptedAgent {
  host: HostTraits;
  /** Its folder in the user's home, and the script's path from there. */
  dir(): string;
  file: string;
  /** The script, which imports `relay.js`. */
  source: string;
  /** What in its folder is the user's to put right. */
  obstacles(dir: string): Diagnosis[];
}

export function scriptInstaller(agent: ScriptedAgent): Installer {
  const { name, title } = agent.host;
  const dir = (): string => canonical(agent.dir());
  const script = (): OwnFile => new OwnFile(dir(), agent.file, HEADER);
  const folder = (): AgentFolder => new AgentFolder(dir(), [script()], () => script().isThere());
  return {
    isPresent: () => onPath(name) !== undefined,
    isSetUp: () => folder().isSetUp(),
    planSetup() {
      if (!onPath(name)) throw notFound(title, name);
      const description = `Write ${script().path}, which adds the server and runs ${ownPath()}`;
      return folder().planFile(script(), scriptOf(agent), { description });
    },
    planUninstall: () => folder().planUninstall(),
    nextStep: `Start ${title}.`,
    warnings: () => asWarnings(agent.obstacles(dir())),
    examine: async () => [
      ...await lookAt(title, async () => [{ text: await versionOf(onPath(name) ?? name) }]),
      ...await lookAt(`${title} script`, () => {
        const file = script();
        return [partState(name, file.path, { isThere: file.isThere(), isStale: file.lacks(scriptOf(agent)) })];
      }),
      ...await lookAt(`${title} settings`, () => agent.obstacles(dir())),
    ],
  };
}

/** One file, whose only export is the agent's own. */
function scriptOf({ host, source }: ScriptedAgent): string {
  const values = JSON.stringify({ program: ownPath(), command: spawnable(ownPath(), cmdExe()), host: host.name });
  const relay = RELAY.replaceAll(/^export /gm, "").replace('{ program: "", command: [], host: "" }', () => values);
  return `${HEADER}\n${source.replace(/^import .*relay\.js";\r?\n/m, () => relay)}`;
}
