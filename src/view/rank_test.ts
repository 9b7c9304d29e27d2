import assert from "node:assert/strict";
import clinics from "../../tests/fixtures/recall/clinics.json" with { type: "json" };
import otherSubjects from "../../tests/fixtures/recall/other_subjects.json" with { type: "json" };
import { fittingPrompt, fittingStep } from "./rank.ts";
import { Index, segmentFor } from "./segment.ts";

const indexOf = (texts) => new Index([segmentFor([...texts.keys()], (i) => texts[i])]);
const CLINICS = indexOf(clinics.items.map(({ text, findBy }) => `${text}\n${findBy}`));

function recalled({ prompt, step }) {
  const text = typeof step === "string" ? step : step.command ?? `${step.file}\n${step.text}`;
  const byPrompt = fittingPrompt(CLINICS, prompt).slice(0, 4);
  const byStep = fittingStep(CLINICS, [text], () => prompt).filter((item) => !byPrompt.includes(item)).slice(0, 2);
  return { byPrompt, byStep, all: [...byPrompt, ...byStep] };
}

function countOf(cases, test) {
  return cases.filter((each) => test(recalled(each), each)).length;
}

// Each limit is within a few of today's count, so that a change to any of the ranker's numbers shows.
Deno.test("in a small corpus, the wanted items come, and few others", () => {
  const { asks } = clinics;
  const counts = {
    byPrompt: countOf(asks, ({ byPrompt }, { wanted }) => byPrompt.includes(wanted)),
    hits: countOf(asks, ({ all }, { wanted }) => all.includes(wanted)),
    given: asks.flatMap((ask) => recalled(ask).all).length,
  };
  assert.ok(counts.byPrompt >= 9 && counts.hits >= 30 && counts.given <= 69, JSON.stringify(counts));
});

Deno.test("in a small corpus, routine work and other subjects seldom recall anything", () => {
  const cases = [...clinics.routine, ...otherSubjects];
  const counts = {
    prompts: countOf(cases, ({ byPrompt }) => byPrompt.length),
    steps: countOf(cases, ({ byStep }) => byStep.length),
  };
  assert.ok(counts.prompts <= cases.length / 10 && counts.steps <= 12, JSON.stringify(counts));
});

Deno.test("an item that opens with a subject, or is shorter, comes before one that only mentions it", () => {
  const filler = "ledger export audit nightly batch window archive backup schema replica tenant quota";
  const others = clinics.items.map(({ text }) => text);
  const first = (...texts) => fittingPrompt(indexOf([...texts, ...others]), "Kafka Zookeeper")[0];
  assert.equal(first(`Kafka Zookeeper ${filler}`, `${filler} Kafka Zookeeper`), 0);
  assert.equal(first("Kafka Zookeeper ledger", `Kafka Zookeeper ${filler} ${filler}`), 0);
});

Deno.test("a memory of one item recalls it for its subject, and not for one shared everyday word", () => {
  const index = indexOf(["Webhooks are signed with a shared key"]);
  assert.deepEqual(fittingPrompt(index, "why do the webhooks fail?"), [0]);
  assert.deepEqual(fittingPrompt(index, "make the Escape key close the dialog"), []);
});

Deno.test("a sentence on something else doesn't silence a clear match beside it", () => {
  const asked = "wasted drugs need a witness";
  const wanted = fittingPrompt(CLINICS, asked);
  assert.ok(wanted.length);
  const remark =
    "Kubernetes, Grafana, Istio, Helm, Terraform, Ansible, Vault, Consul, Nomad, Argo, Loki and Jenkins can wait";
  assert.deepEqual(fittingPrompt(CLINICS, `${remark}. Now ${asked}`), wanted);
});
