import assert from "node:assert/strict";
import type { Folder } from "../../tests/support/sandbox.ts";
import { addJournal, projectOf } from "./fixtures.ts";
import { against, medians, ms, ratio, row } from "./measure.ts";

export async function scale(repo: Folder): Promise<void> {
  const folders = [projectOf(repo, "thousand", 1_000), projectOf(repo, "ten-thousand", 10_000)];
  const servers = await Promise.all(folders.map((folder) => folder.server()));
  const call = (tool: string, input = {}) => async (i: number): Promise<void> => {
    const { length } = await servers[i].call(tool, input);
    assert.ok(length > 100 && length < 8_000, `${tool} replied with ${length} characters`);
  };
  const operations = {
    thread_list: call("thread_list"),
    stats_show: call("stats_show"),
    memory_search: call("memory_search", { query: "retry queue timeout" }),
    check: (i: number) => folders[i].tm("check"),
  };
  for (const [name, run] of Object.entries(operations)) {
    const { small, large } = await medians(7, { small: () => run(0), large: () => run(1) });
    row(`${name}, 1,000 threads`, ms(small));
    ratio(`${name}, 10,000 threads`, large, small, "that", 10);
  }
  addJournal(folders[0]);
  const queries = { "common words": "retry queue timeout", "a rare word": "SQLite item4242" };
  for (const [name, query] of Object.entries(queries)) {
    const { time } = await medians(11, { time: () => call("memory_search", { query })(0) });
    row(`search, 1,000 threads and 30 days, ${name}`, ms(time), against("300 ms", time <= 300));
  }
}
