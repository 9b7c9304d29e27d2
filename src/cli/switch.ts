import { listThreads } from "../features/threads/list_threads.ts";
import { switchProject } from "../features/projects/projects.ts";
import { switchThread } from "../features/threads/switch_thread.ts";
import { command, print, terminalCaller } from "./terminal.ts";

export const switchTo = command("switch", "Choose the thread that new conversations start on", "switch api-routes")
  .argument("[thread]")
  .option("--project <id>", "choose the project too")
  .action((thread: string | undefined, { project }: { project?: string }) => {
    if (thread === undefined && project === undefined) switchTo.error("error: name a thread, or give --project");
    const caller = terminalCaller();
    if (project !== undefined) switchProject(caller, project);
    if (thread !== undefined) switchThread(caller, thread);
    print(`New conversations will start on ${listThreads(caller).activeId}. Running ones keep their own threads.`);
  });
