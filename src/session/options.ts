export const DEFAULT_OPTIONS = {
  reminders: "nudge" as "nudge" | "warn" | "off",
  reminder_tokens: 50_000,
  context_threshold: 70,
  compact_summary: true,
  instant_commands: true,
  context_window: 0,
  compact_threshold: 45,
  journal: true,
  recall: true,
  checks: true,
  notices: "all" as "all" | "saves" | "off",
};

export type Options = typeof DEFAULT_OPTIONS;
export type OptionName = keyof Options;

export const OPTION_NAMES = Object.keys(DEFAULT_OPTIONS) as OptionName[];

const PARSERS: { [Name in OptionName]: (text: string) => Options[Name] | undefined } = {
  reminders: (text) => (["nudge", "warn", "off"] as const).find((mode) => mode === text.toLowerCase()),
  reminder_tokens: (text) => numberOf(text, 1, 10_000_000),
  context_threshold: (text) => numberOf(text.replace(/ *%$/, ""), 1, 100),
  compact_summary: booleanOf,
  instant_commands: booleanOf,
  context_window: (text) => numberOf(text, 0, 100_000_000),
  compact_threshold: (text) => numberOf(text.replace(/ *%$/, ""), 0, 100),
  journal: booleanOf,
  recall: booleanOf,
  checks: booleanOf,
  notices: (text) => (["all", "saves", "off"] as const).find((mode) => mode === text.toLowerCase()),
};

/** Undefined if the text is no valid value for that option. */
export function parseOption<Name extends OptionName>(name: Name, text: string): Options[Name] | undefined {
  return PARSERS[name](text.trim());
}

/** A blank or invalid option takes its default. */
export function optionsFrom(given: (name: OptionName) => string | undefined): Options {
  return Object.fromEntries(
    OPTION_NAMES.map((name) => [name, parseOption(name, given(name) ?? "") ?? DEFAULT_OPTIONS[name]]),
  ) as Options;
}

export function booleanOf(text: string | undefined): boolean | undefined {
  if (/^(?:true|1|yes|on)$/i.test(text ?? "")) return true;
  return /^(?:false|0|no|off)$/i.test(text ?? "") ? false : undefined;
}

function numberOf(text: string, least: number, most: number): number | undefined {
  return /^\d+(?:\.\d+)?$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined;
}
