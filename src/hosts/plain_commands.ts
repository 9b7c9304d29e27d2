/** What the user types in an agent that has none of our slash commands. */
export function plainCommandName(command: string): string {
  return command === "init" ? "tm:project <title>" : `tm:${command}`;
}
