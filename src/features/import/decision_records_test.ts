import assert from "node:assert/strict";
import { markdownOfAsciiDoc } from "./ascii_doc.ts";
import { readDecisionRecords } from "./decision_records.ts";
import { foldersOf, isTestData } from "./file_kinds.ts";
import { markdownOfRst } from "./restructured_text.ts";

const BODY = "\n\n## Context\n\nIt came up.\n\n## Decision\n\nUse a queue.\n";
const KEPT = "Queue: Use a queue. Context: It came up.";
const DEAD_END = "dead end";
const UNCLEAR = "its status is unclear";
const withStatus = (status) => `# Queue\n\n## Status\n\n${status}${BODY}`;
const read = (files) =>
  readDecisionRecords(Object.entries(files).map(([source, text]) => ({ source, text, folders: foldersOf(source) })));
const outcome = ({ items: [item], omissions }) =>
  item?.section === "dead-ends" ? DEAD_END : item?.text.replaceAll("\n", " ") ?? omissions[0];
const outcomeOf = (text, source = "adr/0001-queue.md") => outcome(read({ [source]: text })[0]);

/** Each also with CRLF, more blank lines and trailing spaces, and in capitals. */
function assertOutcomes(expected, texts) {
  for (const text of texts) {
    const spaced = text.replaceAll("\n\n", "\n\n\n").replaceAll("\n", " \r\n");
    assert.equal(outcomeOf(text), expected, text);
    assert.equal(outcomeOf(spaced), expected, spaced);
    assert.equal(outcomeOf(text.toUpperCase()).toUpperCase(), expected.toUpperCase(), text.toUpperCase());
  }
}

Deno.test("prose beside an accepted status doesn't change it", () => {
  assertOutcomes(
    KEPT,
    [
      "Accepted\n\nRejected alternatives are below.",
      "Accepted\nDeprecated endpoints stay for a year.",
      "Accepted. The polling design of ADR 7 is\nsuperseded by this one, as of 2024.",
      "Accepted, after the first draft was\nrejected in review.",
      "Accepted. Kafka was considered, rejected for its cost.",
      "Accepted. The `status` field is one of proposed/accepted/rejected.",
      "Accepted (previously rejected)",
      "Accepted, pending implementation",
      "Accepted\n\n### Rejected alternatives\n\nKafka.",
      "Proposed / Accepted / Rejected\n\n2024-01-02 Accepted",
      "- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected",
      "Proposed 2024-01-01 → Accepted 2024-02-01",
      "Accepted\n\nSupersedes [9. Rejected, or deprecated](0009-x.md)",
      "[Accepted](README.md#statuses)",
      "[![badge](https://badgen.net/badge/ADR/approved/green)](README.md)",
    ].map(withStatus),
  );
  assertOutcomes(KEPT, [
    `---\nstatus: accepted\nsuperseded_by: null\ndeprecated: false\n---\n# Queue${BODY}`,
    `# Queue\n\nArchive as JSON.${BODY}`,
    `# Queue\n\nProposed by: Ann\nRejected by: -\n\n![build status](https://img.shields.io/badge/build-passing)${BODY}`,
  ]);
});

Deno.test("a template's legend of the statuses doesn't change the one that is stated", () => {
  for (
    const legend of [
      "Options:\n- Proposed - still open.\n- Accepted - agreed.\n- Deprecated - no longer\n  relevant.\n- Superseded - replaced.",
      "**Draft**: being written\n\n**Accepted**: it holds\n\n**Rejected**: turned down",
      "| Word | Meaning |\n|-|-|\n| Proposed | Open |\n| Accepted | It holds |\n| Rejected | Turned down |",
    ]
  ) {
    assertOutcomes(KEPT, [withStatus(`Accepted.\n\n${legend}`), `# Queue\n\nStatus: Accepted\n\n${legend}${BODY}`]);
    assertOutcomes(DEAD_END, [withStatus(`Rejected\n\n${legend}`)]);
    assertOutcomes("only proposed", [withStatus(`Proposed\n\n${legend}`)]);
    assertOutcomes("a template", [withStatus(legend)]);
  }
  const history = "- Proposed: 2020-01-01\n- Accepted: 2020-02-01\n- Deprecated: 2021-01-01";
  assertOutcomes("deprecated", [withStatus(history)]);
});

Deno.test("an end counts in a status, a title, a banner or a badge", () => {
  assertOutcomes("superseded", [
    withStatus("Accepted\nSuperseded by ADR 9"),
    withStatus("Accepted on 2020-01-01 by the whole team\nSuperseded by ADR 9"),
    withStatus("Accepted, and later\nsuperseded by ADR 9"),
    withStatus("Superseded by ADR 9 (see section 3)"),
    withStatus("Superseded by [9. Only some parts](0009-x.md)"),
    withStatus("Superseded by ADR-9: Use only Postgres"),
    withStatus("Superseded by ADR 9, which covers only the API"),
    withStatus("Accepted. ADR 9 supersedes this record."),
    `# Queue (SUPERSEDED)${BODY}`,
    `---\ntitle: 'ADR013: [superseded] Queue'\n---${BODY}`,
    `> [!WARNING]\n> This decision has been superseded by [another](x.md).\n\n${withStatus("Accepted")}`,
    `# Queue\n\n:::note[Superseded]\n\nSee the next one.\n\n:::${BODY}`,
    `# Queue\n\n![](https://img.shields.io/badge/status-superseded-red)${BODY}`,
    `# Queue${BODY}\n**Update:** this decision was superseded in 2024.`,
  ]);
  assertOutcomes("deprecated", [
    `# Queue\n\n**⚠️ DEPRECATED**${BODY}`,
    `# Queue\n\n> **Note:** This ADR is no longer valid.${BODY}`,
    `# ~~Queue~~${BODY}`,
    withStatus("Accepted. Reverted on 2024-05-01."),
  ]);
  assertOutcomes(DEAD_END, [
    `# WITHDRAWN: Queue${BODY}`,
    `# Queue\n\nThis proposal was withdrawn.${BODY}`,
    `# Queue\n\n<img alt="Rejected" src="x.svg">${BODY}`,
    `# Queue\n\n<table><tr><th>Status</th><td>Rejected</td></tr></table>${BODY}`,
    `# Queue\n\n| Status | Author |\n|-|-|\n| Rejected | Ann |${BODY}`,
    withStatus("~~Accepted~~ Withdrawn"),
  ]);
});

Deno.test("what a record's body says of alternatives is not its status", () => {
  for (
    const body of ["**Decision:** A queue.\n\n- Kafka. Rejected in May.", "## Rejected\n\nKafka. Rejected in May."]
  ) {
    assert.match(outcomeOf(`# Queue\n\nStatus: Accepted\n\n${body}`), /^Queue: /);
  }
});

Deno.test("an unclear status leaves the record out", () => {
  assertOutcomes(UNCLEAR, [
    ...["Not yet approved", "Awaiting approval", "Accepted | Rejected", "Rejected\n\nAccepted"].map(withStatus),
    withStatus("Accepted\n\nRejected: Kafka"),
    withStatus("Accepted. We weighed Kafka. Rejected for its cost."),
    withStatus("Accepted").replace("Queue", "Queue (draft)"),
  ]);
});

Deno.test("a folder's name says how its records stand", () => {
  const expected = {
    "adr/rejected": DEAD_END,
    "adr/Withdrawn": DEAD_END,
    "adr/superseded/2020": "superseded",
    "adr/obsolete_archive": "deprecated",
    "adr/archive-service": KEPT,
    "adr/_archive": "deprecated",
    "docs/archive/adr": "deprecated",
    "adr/drafts": "only proposed",
    "adr/review": KEPT,
    "packages/archive/docs/adr": KEPT,
  };
  for (const [folder, result] of Object.entries(expected)) {
    assert.equal(outcomeOf(`# Queue${BODY}`, `${folder}/1.md`), result, folder);
  }
  assert.deepEqual(["tests/x/adr/1.md", "a/__fixtures__/adr/1.md", "adr/tests/1.md"].map(isTestData), [
    true,
    true,
    false,
  ]);
});

Deno.test("a record stays, with the amendment named, if another replaces only a part", () => {
  const older = (claim) =>
    outcome(
      read({ "adr/0001-queue.md": withStatus("Accepted"), "adr/0002-b.md": withStatus(`Accepted. ${claim}`) })[0],
    );
  assert.equal(
    older("Supersedes the retry section of ADR 0001."),
    "Queue (amended: 0002-b.md replaces the retry section of ADR 0001): Use a queue. Context: It came up.",
  );
  for (
    const claim of [
      "Partially supersedes ADR-1",
      "Supersedes ADR 0001's retries.",
      "Supersedes ADR-0001 §3",
      "Supersedes ADR-0001 (retry section)",
      "Supersedes ADR 1 for webhooks.",
      "Replaces the limits set in\n[the first](0001-queue.md).",
      "Supersedes [retries](0001-queue.md#retries)",
    ]
  ) assert.match(older(claim), /^Queue \(amended: 0002-b\.md replaces /, claim);
  for (
    const claim of [
      "Supersedes ADR 0001.",
      "Supersedes: 1",
      "This record supersedes ADR-7 and ADR-1 entirely.",
      "Supersedes the decision in [1. Only parts](./0001-queue.md), because one section was wrong.",
      "Supersedes ADR-1 and the retry section of ADR-7",
      "Supersedes\nADR-0001 (Queue)",
    ]
  ) assert.equal(older(claim), "superseded by 0002-b.md", claim);
  for (const claim of ["Replaces 1 server.", "Amends ADR 1", "Supersedes: none"]) {
    assert.equal(older(claim), KEPT, claim);
  }
  assert.match(outcomeOf(withStatus("Accepted; section 2 is superseded by ADR 9")), /^Queue \(amended: section 2 is/);
});

Deno.test("a long context doesn't push out the decision, whatever that is called", () => {
  const context = "It came up. ".repeat(62);
  for (const lead of ["## Proposal\n\n", "## What we do\n\n", "**Decision:** "]) {
    const text = outcomeOf(`# Bots\n\n## Context\n\n${context}\n\n${lead}We no longer accept scrapers.`);
    assert.match(text.slice(0, 60), /We no longer accept scrapers/);
  }
  assert.equal(
    outcomeOf("# Bots\n\n## Context\n\nLoad.\n\n## Proposal\n\nBan."),
    "Bots: Context: Load. Proposal: Ban.",
  );
});

Deno.test("metadata, templates and housekeeping are no decisions", () => {
  assert.equal(
    outcomeOf("# Queue\n\n| | |\n|-|-|\n| Status | Accepted |\n| Owner | Ann |\n\nUse one."),
    "Queue: Use one.",
  );
  const text = `# Queue${BODY}`;
  for (const name of ["ADR-0000-template", "0000-adr-template", "NNNN_TEMPLATE"]) {
    assert.equal(outcomeOf(text, `adr/${name}.md`), "a template");
  }
  assert.equal(outcomeOf(text, "adr/0007-email-template.md"), KEPT);
  assert.equal(outcomeOf("# Changes\n\nAdded one.", "adrs/CHANGELOG.md"), "not a record");
  assert.equal(outcomeOf("# Contents\n\n- [One](1.md)\n- [Two](2.md)", "adr/decisions.md"), "an index");
  const introduction = "# Architecture Decision Records (ADRs)\n\nEach file here records one choice.";
  assert.equal(outcomeOf(introduction, "adr/adr.md"), "an index");
  assert.match(outcomeOf(`${introduction}\n\n## ADR 1: Queue\n\nUse one.`, "adr/adr.md"), /Queue: Use one/);
  assert.match(outcomeOf("# Decisions\n\nUse one queue.", "adr/decisions.md"), /Use one queue/);
});

Deno.test("a record keeps the paths that it affects", () => {
  for (
    const head of [
      "---\naffects: [src/**/*.{ts,tsx}, 'db/']\n---\n# Queue",
      '---\nAffects:\n- "src/**/*.{ts,tsx}"\n- db/ # all\n- the billing team\ntags:\n- a/b\n---\n# Queue',
      "---\naffects:\n  - type: path\n    pattern: src/**/*.{ts,tsx}\n  - type: path\n    pattern: db/\n---\n# Queue",
      "# Queue\n\n**Affects:** `src/**/*.{ts,tsx}`, CI/CD and db/.",
      "# Queue\n\n| A | B |\n|-|-|\n| Affects | src/**/*.{ts,tsx}, db/ |",
    ]
  ) assert.deepEqual(read({ "adr/1.md": head + BODY })[0].items[0].paths, ["src/**/*.{ts,tsx}", "db/"], head);
});

Deno.test("reStructuredText is read as Markdown is", () => {
  const rst = (head) =>
    markdownOfRst(
      `.. _queue:\n\n=====\nQueue\n=====\n\n${head}\n\nContext\n=======\n\nIt came up.\n\n` +
        "Decision\n========\n\nUse `a queue`_.\n\n.. code-block:: sh\n\n   make\n\n.. _a queue: https://example.com\n",
    );
  assert.equal(outcomeOf(rst("Status\n======\n\n**Accepted**")), KEPT);
  for (
    const head of [
      ":Status: Superseded",
      ".. warning::\n\n   Superseded by :doc:`0002-b`.",
      ".. list-table::\n   :widths: 25 75\n\n   * - Title\n     - Queue\n   * - Status\n     - Superseded",
      "+--------+------------+\n| Status | Superseded |\n+--------+------------+",
    ]
  ) assert.equal(outcomeOf(rst(head)), "superseded", head);
});

Deno.test("so is AsciiDoc", () => {
  const adoc = (head) =>
    markdownOfAsciiDoc(
      `= Queue\n${head}\n\n== Context\n\n// Why?\nIt came up.\n\n== Decision\n\nUse a queue.\n\n[source]\n----\nmake\n----\n`,
    );
  assert.equal(outcomeOf(adoc(":state-of: accepted\n\n* Status: {state-of}")), KEPT);
  for (
    const head of [
      ":status: superseded",
      "\nStatus:: Superseded",
      "\nWARNING: Superseded by xref:0002-b.adoc[Outbox].",
      '\n[cols="1h,3"]\n|===\n|Date\n|2024-01-01\n\n|Status\n|Superseded\n|===',
    ]
  ) assert.equal(outcomeOf(adoc(head)), "superseded", head);
});
