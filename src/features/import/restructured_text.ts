import { linesOf } from "../../util/text.ts";
import { pipeTable } from "./parsed_markdown.ts";

const ADORNMENT = /^([=\-~^"'`#*+_])\1{2,}$/;
const DIRECTIVE = /^\s*\.\. +([\w-]+)::\s*(.*)$/;
const ADMONITION = /^(?:note|warning|important|caution|attention|danger|admonition|deprecated)$/;

/** As much of reStructuredText as a record's status and prose need. Code and comments are dropped. */
export function markdownOfRst(text: string): string {
  const lines = linesOf(text).map((line) => line.trimEnd());
  const styles: string[] = [];
  const result: string[] = [];
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i]!;
    const next = lines[i + 1] ?? "";
    if (/^\s*\.\.(?: |$)/.test(line)) {
      const body = indentedBelow(lines, i);
      result.push("", ...directive(line, body), "");
      i += body.length;
    } else if (/^(?:\+[-=]+)+\+$|^=+(?: +=+)+$/.test(line)) {
      const end = lines.indexOf("", i);
      const rows = lines.slice(i, end < 0 ? undefined : end);
      const cells = rows.filter((row) => /[^-=+ ]/.test(row)).map((row) => row.split(/\|| {2,}/).filter(Boolean));
      result.push(...pipeTable(cells.map((row) => row.map(inline))));
      i += rows.length - 1;
    } else if (line && !ADORNMENT.test(line) && ADORNMENT.test(next)) {
      const style = `${lines[i - 1] === next ? "over" : "under"} ${next[0]}`;
      if (!styles.includes(style)) styles.push(style);
      result.push("", `${"#".repeat(Math.min(6, styles.indexOf(style) + 1))} ${inline(line.trim())}`, "");
      i++;
    } else if (line.endsWith("::")) {
      result.push(inline(line.replace(/\s::$|:$/, "")), "");
      i += indentedBelow(lines, i).length;
    } else if (!ADORNMENT.test(line)) {
      result.push(inline(line.trimStart().replace(/^:([^:`]+):(?=\s|$)/, "- $1:").replace(/^#\. /, "- ")));
    }
  }
  return result.join("\n");
}

function indentedBelow(lines: readonly string[], start: number): string[] {
  const depth = lines[start]!.search(/[^\s*-]/);
  let end = start + 1;
  while (end < lines.length && (!lines[end] || lines[end]!.search(/\S/) > depth)) end++;
  return lines.slice(start + 1, end);
}

function directive(line: string, body: readonly string[]): string[] {
  const [, name = "", argument = ""] = DIRECTIVE.exec(line.toLowerCase()) ?? [];
  const content = body.map((each) => each.trim()).filter((each) => !/^:[\w-]+:(?: |$)/.test(each));
  if (name === "list-table") {
    const rows = `\n${content.join("\n")}`.split(/\n\* +-/).slice(1);
    return pipeTable(rows.map((row) => row.split(/\n-(?= |$)/).map(inline)));
  }
  if (name === "image") return [`![](${argument})`];
  if (!ADMONITION.test(name)) return [];
  const opening = name === "deprecated" ? "Deprecated." : DIRECTIVE.exec(line)![2]!;
  return [opening, ...content].map((each) => `> ${inline(each)}`);
}

function inline(text: string): string {
  return text.replace(/``(.+?)``|(?::([\w:-]+):)?`([^`]+)`(_{0,2})/g, (_, code, role, content: string, link) => {
    if (code || (!role && !link)) return `\`${code ?? content}\``;
    const [, words = content, address] = /^(.*?)\s*<(.+)>$/.exec(content) ?? [];
    if (role === "doc") return `[${words}](${address ?? content}.rst)`;
    return address && !role ? `[${words}](${address})` : words;
  });
}
