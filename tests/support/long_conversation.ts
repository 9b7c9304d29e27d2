// A conversation of 60 prompts, written as people type them.

const log = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");
const TRACE = log(60, (i) => `    at Object.step${i} (/srv/app/node_modules/pg-pool/index.js:${40 + i}:11)`);
const SERVER_LOG = log(90, (i) => `2026-03-02 10:14:${10 + i % 50} WARN worker-${i % 4} retrying job id=${7000 + i}`);
const TEST_LOG = log(70, (i) => `ok ${i} - export/csv_test.ts > case_${i} (${i}ms)`);

/** What the agent must not lose. `around` makes the whole prompt of it. */
const told = (instruction, around = (text) => text) => ({ prompt: around(instruction), instruction });
const aside = (prompt) => ({ prompt });

export const CONVERSATION = [
  aside("hi"),
  told("ok so i need a csv export for the invoices page, finance wants it by friday"),
  told("semicolons as the seperator, their excel is german"),
  aside("yes"),
  aside("what does buildQuery do?"),
  told("only e2e tests for this one"),
  aside("continue"),
  told("amounts in cents pls, they convert on there side"),
  told("the pool size is 5 in prod so work with that", (text) => `got this\nError: timeout\n${TRACE}\n${text}`),
  aside("ok"),
  told("dont touch the legacy/ folder, marta is rewriting it"),
  aside("why is that slow?"),
  told("stream it, some customers have like 400k rows"),
  aside("go ahead"),
  told("filename shoud be invoices-YYYY-MM.csv"),
  told("hm actually tabs, just heard back from finance"),
  aside("thanks"),
  told("drafts are out of scope"),
  aside("is the header row there already?"),
  told("headers in english tho"),
  aside("yep"),
  told("3 retries is plenty", (text) => `${text}, look at this mess\n${SERVER_LOG}`),
  told("put the button next to the date filter, grey like the others"),
  aside("k"),
  told("commit messages in lowercase, thats how we do it here"),
  aside("how long does the suite take?"),
  told("admins and accountants can export, viewers get a 403"),
  aside("keep going"),
  told("no new deps"),
  told("dates as dd.mm.yyyy, berlin time"),
  aside("looks good"),
  told("credit notes go in as negative ammounts"),
  aside("where did you put the helper?"),
  told("move it to lib/export, utils is a dumping ground"),
  aside("sure"),
  told("the flaky one is case_41, skip it for now", (text) => `\`\`\`\n${TEST_LOG}\n\`\`\`\n${text}`),
  told("utf8 with a BOM or excel mangles the umlauts"),
  aside("try again"),
  told("ask me before you run migrations"),
  aside("nice"),
  told("every export gets a line in the audit table"),
  aside("whats the audit table called?"),
  told("vat id column comes right after the customer name"),
  aside("y"),
  told("staging is wombat-7, deploy there when its green"),
  told("empty month = file with just the header"),
  aside("continue"),
  told("rate limit it to 1 per min per user"),
  aside("hmm"),
  told("jonas reviews this, he hates big PRs so split it in two"),
  aside("does that work on safari?"),
  told("feature flag is export_v2, off by defualt"),
  aside("great"),
  told("wait, viewers can export there own invoices after all"),
  told("cells starting with = get a leading quote"),
  aside("do it"),
  told("changelog entry goes under unreleased"),
  aside("lgtm"),
  told("last thing: the spinner should say Preparing export"),
  aside("go on"),
];

export const INSTRUCTIONS = CONVERSATION.flatMap(({ instruction }) => instruction ?? []);
