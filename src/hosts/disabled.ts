import { booleanOf } from "../session/options.ts";
import { variable } from "../util/environment.ts";

export function isDisabled(): boolean {
  return booleanOf(variable("THREADMIND_DISABLE")) ?? false;
}
