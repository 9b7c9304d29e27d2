// In a hook's bundle, the build puts every other host's `traits.ts` in the place of its `host.ts`.
import claude from "./claude/host.ts";
import codex from "./codex/host.ts";
import copilot from "./copilot/host.ts";
import gemini from "./gemini/host.ts";
import type { Host } from "./host.ts";
import opencode from "./opencode/host.ts";
import pi from "./pi/host.ts";

/** The host of a hook, a server or a record that names none. */
export const DEFAULT_HOST: Host = claude;

export const HOSTS: readonly Host[] = [claude, codex, gemini, copilot, pi, opencode];

export function hostNamed(name: string): Host | undefined {
  return name ? HOSTS.find((host) => host.name === name) : DEFAULT_HOST;
}
