import assert from "node:assert/strict";
import { assertReadersAgree, factsIn, factText, passingFileIn } from "./agreement.ts";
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
 * plain git, mostly without `merge`, and reverting some. Any conflict, lost item or returning item fails it, and so does
 * a reader that disagrees on what holds. The context is checked after each merge, and every reader after each `agreeEvery`. Returns how much was done.
 */
export async function simulateTeam(repo, { mode, merges, seed, agreeEvery = 1 }) {
  const { below, pick } = seeded(seed);
  repo.with({ THREADMIND_AUTHOR: "ann" }).tm("init", "App", ...mode === "team" ? ["--team"] : []);
  repo.write("passing-0", "0");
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
    madePermanent: 0,
  };
  /** What the trunk must hold, by text, and the threads that have landed there. */
  const [live, shared] = [new Map(), ["main"]];
  const reverted = new Set();
  const everSaved = [];
  let serial = 0;
  /** The latest pull request, until its notes are folded. */
  let revertible;

  const update = ({ folder }) => (folder.git("switch", "-q", "main"), folder.git("pull", "-q", "--ff-only"));
  const add = async (person, threadId, into, supersedes) => {
    const name = `fact-${++serial}-of-${person.name}`;
    const paths = below(3) ? undefined : [passingFileIn(person.folder)];
    const section = pick(["decisions", "constraints", "dead-ends"]);
    await person.server.call("summary_update", { threadId, content: factText(name), section, supersedes, paths });
    into.set(name, { thread: threadId, by: person.name, supersedes, paths });
    everSaved.push(name);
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
  /** The other open branches don't know of this, and go on adding to and retracting from the merged threads. */
  const makePermanent = (folder) => {
    folder.tm("tidy", "--yes", "--landed");
    for (const fact of live.values()) if (shared.includes(fact.thread)) fact.thread = "main";
    done.madePermanent += shared.splice(1).length;
    revertible = undefined;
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
    if (!below(8)) makePermanent(folder);
    // A revert of the pull request leaves this commit alone.
    if (done.merges % 3 === 0) {
      folder.tm("digest");
      assert.deepEqual(factsIn(folder.read(".threadmind/MEMORY.md")), holdingNow(), `digest ${done.merges}`);
    }
    folder.git("rm", "-q", passingFileIn(folder));
    folder.write(`passing-${done.merges + 1}`, `${done.merges + 1}`);
    folder.commit();
    folder.git("push", "-q");
    done.merges++;
  };
  const supersededNow = () => new Set([...live.values()].map(({ supersedes }) => supersedes));
  const holdingNow = () => [...new Set(live.keys()).difference(supersededNow())].sort();
  const verify = async ({ folder, server }, threads) => {
    const when = `after ${done.merges} merges`;
    const [superseded, holding] = [supersededNow(), holdingNow()];
    for (const thread of threads) {
      const { contents } = await server.client.readResource({ uri: `threadmind://thread/${thread}` });
      const own = holding.filter((name) => live.get(name).thread === thread);
      assert.deepEqual(factsIn(contents[0].text), own, `the resource of ${thread} ${when}`);
      // Every thread here has landed in main, and so every context has the items of all.
      assert.deepEqual(factsIn(folder.tm("context", thread)), holding, `the context of ${thread} ${when}`);
    }
    const asked = [everSaved, everSaved.slice(-8), [...superseded].filter(Boolean)].flatMap((some) => pick(some) ?? []);
    const aboutFile = holding.filter((name) => live.get(name).paths);
    assertReadersAgree(folder, { holding, asked, aboutFile }, when);
  };

  for (const person of people) await open(person);
  while (done.merges < merges) {
    const person = pick(people);
    for (let steps = 1 + below(3); steps > 0; steps--) await step(person);
    if (below(2)) continue;
    await land(person);
    if (done.merges % agreeEvery) {
      assert.deepEqual(factsIn(await person.server.call("context_get", { threadId: "main" })), holdingNow());
    } else await verify(person, done.merges % 50 && done.merges < merges ? ["main", pick(shared)] : shared);
    if (done.merges === merges) assert.equal(person.folder.exec(BIN, "check").code, 0);
    else await open(person);
  }
  return done;
}
