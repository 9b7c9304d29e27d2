import { CLAUDE } from "./claude/host.ts";
import { CODEX } from "./codex/host.ts";
import { GEMINI } from "./gemini/host.ts";
import type { Host } from "./host.ts";

/** The host of a hook, a server or a record that names none. */
export const DEFAULT_HOST: Host = CLAUDE;

export const HOSTS: readonly Host[] = [CLAUDE, CODEX, GEMINI];

export function hostNamed(name: string): Host | undefined {
  return name ? HOSTS.find((host) => host.name === name) : DEFAULT_HOST;
}
