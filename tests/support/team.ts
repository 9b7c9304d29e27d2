import assert from "node:assert/strict";
import { BIN } from "./sandbox.ts";

/** A repeatable stream of choices. */
export function seeded(seed) {
  const below = (count) => Math.floor((seed = Math.imul(seed, 1_664_525) + 1_013_904_223 >>> 0) / 2 ** 32 * count);
  return { below, pick: (list) => list[below(list.length)] };
}

export function cloneOf(repo, name, from = repo.path, ...flags) {
  repo.git("clone", "-q", ...flags, from, `../${name}`);
  return repo.at(`../${name}`, { THREADMIND_AUTHOR: name });
}

/**
 * Three authors in their own clones, each with a branch always open, landing them by merge, squash and rebase with
 * plain git, mostly without `merge`, and reverting some. Any conflict, lost item, returning item or superseded item in a
 * context fails it. Returns how much was done.
 */
export async function simulateTeam(repo, { mode, merges, seed }) {
  const { below, pick } = seeded(seed);
  repo.with({ THREADMIND_AUTHOR: "ann" }).tm("init", "App", ...mode === "team" ? ["--team"] : []);
  repo.commit();
  repo.git("clone", "-q", "--bare", ".", "../origin.git");
  const people = [];
  for (const name of ["ann", "bo", "cy"]) {
    const folder = cloneOf(repo, name, repo.file("../origin.git"));
    people.push({ name, folder, server: await folder.server() });
  }
  const done = {
    merges: 0,
    added: 0,
    retracted: 0,
    superseded: 0,
    threadMerges: 0,
    landings: 0,
    reverts: 0,
    tidies: 0,
  };
  /** What the trunk must hold, by text, and the threads that have landed there. */
  const [live, shared] = [new Map(), ["main"]];
  const reverted = new Set();
  let serial = 0;
  /** The latest pull request, until its notes are folded. */
  let revertible;

  const update = ({ folder }) => (folder.git("switch", "-q", "main"), folder.git("pull", "-q", "--ff-only"));
  const add = async (person, threadId, into, supersedes) => {
    const content = `fact-${++serial}-of-${person.name}`;
    const section = pick(["decisions", "constraints", "dead-ends"]);
    await person.server.call("summary_update", { threadId, content, section, supersedes });
    into.set(content, { thread: threadId, by: person.name, supersedes });
    done.added++;
  };
  const open = async (person) => {
    update(person);
    const thread = `work-${++serial}`;
    person.folder.git("switch", "-qc", thread);
    await person.server.call("thread_create", { title: thread, parentId: "main" });
    person.branch = { thread, known: new Map(live), threads: [...shared], added: new Map(), retracted: [] };
  };
  const step = async (person) => {
    const { thread, known, threads, added, retracted } = person.branch;
    const own = [...known, ...added].filter(([text, { by }]) =>
      (mode === "solo" || by === person.name) && !retracted.includes(text)
    );
    const target = pick(["main", thread, pick(threads)]);
    // Anyone's item may be superseded, even one that another open branch is superseding or retracting.
    const inReach = [...known, ...added].filter(([text, fact]) =>
      (known.has(text) || fact.thread !== thread || target === thread) && !retracted.includes(text)
    );
    const choice = below(12);
    if (choice < 3 && own.length) {
      const [text, fact] = pick(own);
      // An item that has landed is main's too.
      const threadId = fact.thread === thread ? thread : pick([fact.thread, "main"]);
      await person.server.call("summary_update", { threadId, remove: [text] });
      retracted.push(text);
      done.retracted++;
    } else if (choice < 4) {
      await person.server.call("summary_update", {
        threadId: thread,
        section: "state",
        replaceSection: true,
        content: `At ${serial}`,
      });
    } else if (choice < 6 && inReach.length) {
      await add(person, target, added, pick(inReach)[0]);
      done.superseded++;
    } else await add(person, target, added);
    if (below(2)) person.folder.commit();
  };
  const revert = (folder) => {
    const { thread, commits, added, removed } = revertible;
    folder.git("revert", "--no-edit", ...commits);
    for (const text of added) live.delete(text);
    for (const [text, fact] of removed) live.set(text, fact);
    if (shared.includes(thread)) shared.splice(shared.indexOf(thread), 1);
    reverted.add(thread);
    done.reverts++;
  };
  const land = async (person) => {
    const { folder, server, branch: { thread, added, retracted } } = person;
    const isMerged = below(4) === 0;
    if (isMerged) {
      await server.call("thread_merge", { threadId: thread });
      for (const fact of added.values()) if (fact.thread === thread) fact.thread = "main";
      done.threadMerges++;
    }
    folder.commit();
    update(person);
    if (revertible && !below(4)) revert(folder);
    const base = folder.git("rev-parse", "HEAD");
    const way = pick(["--no-ff", "--squash", "rebase"]);
    if (way === "rebase") folder.git("rebase", "-q", "main", thread), folder.git("switch", "-q", "main");
    folder.git("merge", "-q", "--no-edit", way === "rebase" ? "--ff-only" : way, thread);
    folder.git("branch", "-qD", thread);
    if (way === "--squash") folder.commit();
    revertible = {
      thread,
      commits: way === "--no-ff"
        ? ["-m", "1", folder.git("rev-parse", "HEAD")]
        : folder.git("rev-list", `${base}..`, "--", ".").split("\n"),
      added: [...added.keys()],
      removed: [...live].filter(([text]) => retracted.includes(text)),
    };
    // What was added to a thread goes with it, if that is reverted.
    for (const [text, fact] of added) if (!reverted.has(fact.thread)) live.set(text, fact);
    for (const text of retracted) live.delete(text);
    if (!isMerged) {
      shared.push(thread);
      done.landings++;
    }
    if (!below(4)) {
      await add(person, "main", live);
      if (mode === "solo") revertible = undefined;
    }
    if (!below(6)) {
      folder.tm("tidy", "--yes");
      revertible = undefined;
      done.tidies++;
    }
    folder.commit();
    folder.git("push", "-q");
    done.merges++;
  };
  const verify = async ({ folder, server }, threads) => {
    for (const thread of threads) {
      const { contents } = await server.client.readResource({ uri: `threadmind://thread/${thread}` });
      const expected = [...live].filter(([, fact]) => fact.thread === thread).map(([text]) => text);
      assert.deepEqual(factsIn(contents[0].text), expected.sort(), `${thread} after ${done.merges} merges`);

      // Every thread here has landed in main, and so every context has the items of all.
      const superseded = new Set([...live.values()].map(({ supersedes }) => supersedes));
      const holding = [...live.keys()].filter((text) => !superseded.has(text));
      const context = folder.tm("context", thread);
      assert.deepEqual(factsIn(context), holding.sort(), `the context of ${thread} after ${done.merges} merges`);
    }
  };

  for (const person of people) await open(person);
  while (done.merges < merges) {
    const person = pick(people);
    for (let steps = 1 + below(3); steps > 0; steps--) await step(person);
    if (below(2)) continue;
    await land(person);
    await verify(person, done.merges % 50 && done.merges < merges ? ["main", pick(shared)] : shared);
    if (done.merges === merges) assert.equal(person.folder.exec(BIN, "check").code, 0);
    else await open(person);
  }
  return done;
}

function factsIn(text) {
  return (text.match(/fact-\d+-of-\w+/g) ?? []).sort();
}
