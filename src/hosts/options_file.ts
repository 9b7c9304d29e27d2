// The user's options for every agent: the part of TOML that is `name = value` lines. A hook can't afford a whole parser.
import { DEFAULT_OPTIONS, OPTION_NAMES, type OptionName, parseOption } from "../session/options.ts";
import { userFolder } from "../store/user_folder.ts";
import { textOf } from "../util/files.ts";
import { Damage, explain } from "../util/problem.ts";
import { excerpt, linesOf } from "../util/text.ts";

export interface OptionsFile {
  path: string;
  /** Only the valid ones, as text. */
  values: Partial<Record<OptionName, string>>;
  /** The lines that are passed over. */
  faults: Damage[];
}

/** Undefined if there is none. */
export function readOptionsFile(): OptionsFile | undefined {
  const folder = userFolder();
  if (!folder) return undefined;
  const path = `${folder}/options.toml`;
  try {
    const text = textOf(path);
    return text === undefined ? undefined : parseOptions(path, text);
  } catch (error) {
    return { path, values: {}, faults: [new Damage(path, 1, "can't be read", explain(error))] };
  }
}

function parseOptions(path: string, text: string): OptionsFile {
  const file: OptionsFile = { path, values: {}, faults: [] };
  if (text.includes("\0")) {
    return { ...file, faults: [new Damage(path, 1, "is not UTF-8 text", "Save it again as UTF-8.")] };
  }
  for (const [i, line] of linesOf(text).entries()) {
    const setting = line.replace(/#.*/, "").trim();
    if (!setting) continue;
    const [, key = "", quoted = ""] = /^([\w-]+)\s*=(.*)$/.exec(setting) ?? [];
    const name = OPTION_NAMES.find((each) => each === key.toLowerCase().replaceAll("-", "_"));
    const value = quoted.trim().replace(/^(["'])(.*)\1$/, "$2").replaceAll("_", "");
    const passOver = (fault: string, hint: string): void => void file.faults.push(new Damage(path, i + 1, fault, hint));
    if (!key) passOver("is no setting", "Write it as `name = value`, or remove it.");
    else if (!name) passOver(`names no option: ${excerpt(key)}`, `The options are ${OPTION_NAMES.join(", ")}.`);
    else if (parseOption(name, value) === undefined) {
      passOver(`has no valid ${name}`, `Correct it. Until then the default, ${DEFAULT_OPTIONS[name]}, is used.`);
    } else file.values[name] = value;
  }
  return file;
}
