import { conform, isRecord, parseJson } from "../../util/json.ts";
import { linesOf } from "../../util/text.ts";
import { DAY_MS, dayOf } from "../../util/time.ts";
import { dateIn, type Extraction, type SourceText } from "./extraction.ts";

const BLANK = {
  id: "",
  type: "",
  status: "",
  classification: "",
  name: "",
  title: "",
  content: "",
  description: "",
  rationale: "",
  resolution: "",
  date: "",
  recorded_at: "",
  files: [""],
  dir_anchors: [""],
  supersedes: [""],
  evidence: { file: "" },
};
type MulchRecord = typeof BLANK;

/** The days for which mulch keeps records of these classes, unless its settings say otherwise. */
const SHELF_LIVES = new Map([["tactical", 14], ["observational", 30]]);

interface MulchFile extends SourceText {
  /** The text of its `mulch.config.yaml`. */
  settings?: string;
}

/** mulch's files, of one record to a line. They are read together, since a record may supersede one of another file. */
export function readMulch(files: readonly MulchFile[]): Extraction[] {
  const parsed = files.map(({ source, text, settings }) => ({ source, settings, lines: linesIn(text) }));
  const records = parsed.flatMap(({ lines }) => lines.flatMap(({ record }) => record ?? []));
  // A reference to another file's record has that file's name and a colon before the id.
  const superseded = new Set(
    records.flatMap(({ id, supersedes }) => supersedes.map((name) => name.split(":").at(-1)).filter((to) => to !== id)),
  );
  return parsed.map(({ source, settings, lines }) => {
    const extraction: Extraction = { source, items: [], omissions: lines.length ? [] : ["it has no text"] };
    for (const { number, record } of lines) {
      const omit = (reason: string): number => extraction.omissions.push(`line ${number} ${reason}`);
      extraction.isDamaged ||= !record;
      if (!record) omit("is not a JSON object");
      else if (record.id && superseded.has(record.id)) omit("is superseded");
      else if (["archived", "deprecated", "draft"].includes(record.status)) omit(`has the status ${record.status}`);
      else if (!textOf(record)) omit("has no text in a field that we know");
      else {
        extraction.items.push({
          section: record.type === "failure" ? "dead-ends" : "decisions",
          text: textOf(record),
          at: dateIn(record.date) ?? dateIn(record.recorded_at),
          until: lastDayOf(record, settings),
          paths: [...record.files, ...record.dir_anchors, record.evidence.file],
        });
      }
    }
    return extraction;
  });
}

function lastDayOf({ classification, recorded_at }: MulchRecord, settings = ""): string | undefined {
  const name = classification.trim().toLowerCase();
  const usual = SHELF_LIVES.get(name);
  const recorded = dateIn(recorded_at);
  if (!usual || !recorded) return undefined;
  const days = new RegExp(String.raw`^[^#\n]*\b${name}: *(\d{1,5})\b`, "m").exec(settings)?.[1];
  return dayOf(Date.parse(recorded) + Number(days ?? usual) * DAY_MS);
}

function linesIn(text: string): { number: number; record?: MulchRecord }[] {
  return linesOf(text).flatMap((line, i) => {
    const json = parseJson(line.trim());
    return line.trim() ? [{ number: i + 1, record: isRecord(json) ? conform(json, BLANK) : undefined }] : [];
  });
}

function textOf({ name, title, content, description, rationale, resolution }: MulchRecord): string {
  const body = [content, description, rationale, resolution && `Resolution: ${resolution}`].filter(Boolean).join("\n");
  return [title || name, body].filter(Boolean).join(": ").trim();
}
