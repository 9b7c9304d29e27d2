import { BIN, type Folder } from "../../tests/support/sandbox.ts";
import { usage } from "../../tests/support/transcript.ts";
import { inDailyUse, projectOf, sentence, transcriptOf } from "./fixtures.ts";
import { medians, processOf, ratio } from "./measure.ts";

/** The small project with a personal store and two includes, against the same without. */
export async function neighbours(repo: Folder): Promise<void> {
  const alone = projectOf(repo, "alone", 10);
  const beside = projectOf(repo, "beside", 10).with({ THREADMIND_HOME: repo.file("../own") });
  for (const audience of ["me", "me-everywhere"]) {
    beside.tm(
      "save",
      "-s",
      "constraints",
      "--for",
      audience,
      "--",
      Array.from({ length: 5 }, () => `- ${sentence(12)}`).join("\n"),
    );
  }
  for (const name of ["first", "second"]) beside.tm("include", projectOf(repo, name, 10).path);
  beside.commit();
  for (const folder of [alone, beside]) await inDailyUse(folder);

  const transcript_path = transcriptOf(repo, 1);
  let sessions = 0;
  const start = (folder: Folder, expected: string) => (): Promise<string> => {
    const input = { session_id: `session-${++sessions}`, source: "startup", cwd: folder.path, transcript_path };
    return processOf(folder, [BIN, "hook", "session-start"], input, expected)();
  };
  const status = (folder: Folder): () => unknown => {
    const input = { session_id: "status", cwd: folder.path, transcript_path, context_window: usage(120_000, 30) };
    return processOf(folder, [BIN, "status-line"], input, "ctx 30%");
  };
  const t = await medians(151, {
    start: start(alone, "Leaf (active)"),
    startBeside: start(beside, "Included from ../second"),
    status: status(alone),
    statusBeside: status(beside),
  });
  ratio("session-start, a personal store and two includes", t.startBeside, t.start, "without", 1.1);
  ratio("status-line, a personal store and two includes", t.statusBeside, t.status, "without", 1.1);
}
