import { typedIn } from "../typed.ts";

/** Copilot CLI reports the end of a background command as a prompt, and a skill as its whole text. */
const NOTIFICATION = /^\s*<system_notification>[^]*<\/system_notification>\s*$/;
const SKILL = /^The user explicitly invoked the "(\/[^"\n]+)" skill\./;
const ARGUMENTS_LEAD = "\nARGUMENTS: ";

/** Of a prompt, what the user typed. */
export function typedInCopilot(prompt: string): string {
  if (NOTIFICATION.test(prompt)) return "";
  const skill = SKILL.exec(prompt)?.[1];
  if (!skill) return typedIn(prompt);
  const start = prompt.lastIndexOf(ARGUMENTS_LEAD);
  if (start < 0) return skill;
  return `${skill} ${prompt.slice(start + ARGUMENTS_LEAD.length).replace(/\n<\/skill-context>[^]*$/, "")}`;
}
