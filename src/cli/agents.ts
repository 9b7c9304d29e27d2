import type { Host } from "../hosts/host.ts";
import type { Installer } from "../hosts/install/installer.ts";
import { HOSTS } from "../hosts/registry.ts";
import { Problem } from "../util/problem.ts";

export interface Agent {
  host: Host;
  installer: Installer;
}

export function agentsOf(hosts: readonly Host[]): Promise<Agent[]> {
  return Promise.all(hosts.map(async (host) => ({ host, installer: await host.installer() })));
}

/** Those on this machine, of which there must be one. */
export async function presentAgents(): Promise<Agent[]> {
  const present = (await agentsOf(HOSTS)).filter(({ installer }) => installer.isPresent());
  if (present.length) return present;
  throw new Problem(
    `No agent was found: ${HOSTS.map(({ title }) => title).join(", ")}.`,
    `Install one, or put it on PATH: ${HOSTS.map(({ name }) => `\`${name}\``).join(", ")}.`,
  );
}

export function isConnected({ installer }: Agent, cwd: string): boolean {
  try {
    return installer.isSetUp(cwd);
  } catch {
    // Its settings can't be read, which whatever is done next reports.
    return true;
  }
}
