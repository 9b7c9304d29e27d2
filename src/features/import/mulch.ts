import { conform, isRecord, parseJson } from "../../util/json.ts";
import { linesOf } from "../../util/text.ts";
import { dateIn, type Extraction, type SourceText } from "./extraction.ts";

const BLANK = {
  id: "",
  type: "",
  status: "",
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

/** mulch's files, of one record to a line. They are read together, since a record may supersede one of another file. */
export function readMulch(files: readonly SourceText[]): Extraction[] {
  const parsed = files.map(({ source, text }) => ({ source, lines: linesIn(text) }));
  const records = parsed.flatMap(({ lines }) => lines.flatMap(({ record }) => record ?? []));
  // A reference to another file's record has that file's name and a colon before the id.
  const superseded = new Set(
    records.flatMap(({ id, supersedes }) => supersedes.map((name) => name.split(":").at(-1)).filter((to) => to !== id)),
  );
  return parsed.map(({ source, lines }) => {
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
          paths: [...record.files, ...record.dir_anchors, record.evidence.file],
        });
      }
    }
    return extraction;
  });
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
