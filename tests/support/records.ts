/** A decision record in Nygard's form. */
export function record(title, status, decision) {
  return `# ${title}\n\nDate: 2024-03-05\n\n## Status\n\n${status}\n\n## Context\n\nIt came up.\n\n## Decision\n\n${decision}\n`;
}

export const OLD = "Webhooks are queued in RabbitMQ.";
export const NEW = "Webhooks are queued in a Postgres outbox table.";

export function writeOld(repo) {
  repo.write("docs/adr/0001-rabbit.md", record("1. Webhook queue", "Accepted", OLD));
}

/** Only this record says that the other is superseded. */
export function writeNew(repo) {
  const status = "Accepted\n\nSupersedes [1. Webhook queue](0001-rabbit.md)";
  repo.write("docs/adr/0002-outbox.md", record("2. Webhook outbox", status, NEW));
}
