import { InvalidArgumentError } from "commander";
import type { Host } from "../hosts/host.ts";
import type { SetupOptions, SetupStep } from "../hosts/install/installer.ts";
import { planCopy, planCopyRemoval } from "../hosts/install/package_copy.ts";
import { homeDir } from "../hosts/install/places.ts";
import { HOSTS } from "../hosts/registry.ts";
import { explain, Problem } from "../util/problem.ts";
import { type Agent, agentsOf, isConnected, presentAgents } from "./agents.ts";
import { agrees, colour, command, print } from "./terminal.ts";

interface Options extends SetupOptions {
  agent?: Host[];
  yes?: boolean;
  uninstall?: boolean;
}

const NAMES = HOSTS.map(({ name }) => name).join(", ");

export const setup = command(
  "setup",
  "Connect ThreadMind to your agents, or repair that",
  "setup",
  "setup --agent codex --agent gemini",
  "setup --uninstall",
)
  .option("--agent <name>", `only this one, of ${NAMES}; may be repeated`, chosen)
  .option("-y, --yes", "make every change without asking")
  .option("--no-permissions", "don't pre-allow the tools that read and save")
  .option("--no-status-line", "don't set the status line")
  .option("--uninstall", "undo it all; the memory in your repositories stays")
  .action(async (options: Options) => {
    const agents = await agentsFor(options);
    const isAlone = agents.length === 1;
    const outcomes = new Set<Outcome>();
    const failures: string[] = [];
    for (const agent of agents) {
      try {
        outcomes.add(await carryOut(agent, options, isAlone));
      } catch (error) {
        if (isAlone) throw error;
        failures.push(`${agent.host.title}: ${explain(error)}`);
      }
    }
    if (failures.length) throw new Problem(failures.join("\n"));
    if (options.uninstall) outcomes.add(await removeUnusedCopy(options));
    if (outcomes.has("declined") && !outcomes.has("changed")) {
      throw new Problem("Nothing was changed.", "--yes goes ahead without asking.");
    }
    if (!options.uninstall) return;
    print(
      outcomes.has("changed")
        ? "Removed. Your threads are untouched; `threadmind forget` erases a repository's private records."
        : "Setup has installed nothing here.",
    );
  });

type Outcome = "changed" | "unchanged" | "declined";

function chosen(name: string, earlier: Host[] = []): Host[] {
  const host = HOSTS.find((each) => each.name === name);
  if (!host) throw new InvalidArgumentError(`It must be one of ${NAMES}.`);
  return [...new Set([...earlier, host])];
}

async function agentsFor({ agent, uninstall }: Options): Promise<Agent[]> {
  if (agent) return await agentsOf(agent);
  if (uninstall) return (await agentsOf(HOSTS)).filter((each) => isConnected(each, Deno.cwd()));
  return await presentAgents();
}

/** Plans one agent's changes, asks, and makes them. */
async function carryOut({ host, installer }: Agent, options: Options, isAlone: boolean): Promise<Outcome> {
  const { uninstall } = options;
  const conclude = (message: string): void => {
    if (uninstall) return;
    print(message);
    for (const warning of installer.warnings()) print(`Warning: ${warning}`, colour.yellow);
  };
  const steps = uninstall ? installer.planUninstall() : [...planCopy(), ...await installer.planSetup(options)];
  if (!steps.length) {
    conclude(`ThreadMind is already set up${isAlone ? "" : ` in ${host.title}`}.`);
    return "unchanged";
  }
  const heading = isAlone ? "This will:" : `For ${host.title}, this will:`;
  const outcome = await offer(heading, steps, options);
  if (outcome === "changed") conclude(`Done. ${installer.nextStep}`);
  return outcome;
}

async function removeUnusedCopy(options: Options): Promise<Outcome> {
  const steps = planCopyRemoval();
  if (!steps.length || (await agentsOf(HOSTS)).some((agent) => isConnected(agent, homeDir()))) return "unchanged";
  return await offer("No agent runs the package's copy now, so this will:", steps, options);
}

async function offer(heading: string, steps: SetupStep[], { yes }: Options): Promise<Outcome> {
  print([heading, ...steps.map(({ description }) => `- ${description}`)].join("\n"));
  if (!yes && !agrees("Go ahead?")) return "declined";
  for (const step of steps) if (yes || !step.question || agrees(step.question)) await step.run();
  return "changed";
}
