import { conform, isRecord } from "../../util/json.ts";
import { excerpt } from "../../util/text.ts";
import type { Payload } from "../payload.ts";

// What the user says outside a prompt.

/** Only a result that starts so is a refusal: a file that was read may quote one. */
const REFUSAL = /^(?:Error: )?The user (?:doesn't want to|rejected)[^]{0,600}?the user said:\n([^]+)/;
const HOST_AFTERWORD = /\n\n(?:Note: The user's next message|<system-reminder>)[^]*$/;

export function answersIn(payload: Payload): string[] {
  const answers = payload.json("tool_response.answers");
  return Object.entries(isRecord(answers) ? answers : {})
    .map(([question, answer]) => `Asked "${excerpt(question, 300)}": ${[answer].flat().join(", ")}`);
}

export function refusalsIn(payload: Payload): string[] {
  // A batch has every tool's whole result, and seldom a refusal.
  const given = payload.value("tool_calls");
  const calls = typeof given === "string" && !given.includes("the user said:") ? [] : payload.json("tool_calls");
  return (Array.isArray(calls) ? calls.filter(isRecord) : []).flatMap(({ tool_name, tool_input, tool_response }) => {
    const reason = typeof tool_response === "string" ? REFUSAL.exec(tool_response)?.[1] : undefined;
    const { command, file_path } = conform(tool_input, { command: "", file_path: "" });
    const what = excerpt([tool_name, command || file_path].filter(Boolean).join(" "), 160);
    return reason ? [`Refusing \`${what}\`: ${reason.replace(HOST_AFTERWORD, "").trim()}`] : [];
  });
}
