/** The texts of what holds, in alphabetical order. */
export function holdingIn(folder) {
  return JSON.parse(folder.tm("items", "--json")).map(({ text }) => text).sort();
}

export function idOf(folder, words) {
  return JSON.parse(folder.tm("items", "--all", "--json")).find(({ text }) => text.includes(words)).id;
}

/** A conversation as its user sees it. */
export async function conversation(folder, name = "session") {
  const server = await folder.server();
  const who = { session_id: `${name}-one`, cwd: folder.path };
  const { context: start } = await server.hook("session-start", { ...who, source: "startup" });
  const prompt = (text) => server.hook("user-prompt", { ...who, prompt: text });
  return {
    start,
    prompt,
    hook: (event, fields) => server.hook(event, { ...who, ...fields }),
    /** The answer to a command, which must not reach the model. */
    type: async (text) => JSON.parse((await prompt(text)).out).reason,
    /** Has the agent save these, and returns what the user is shown. */
    async save(...items) {
      await server.callAs(who, "memory_save", { items });
      return (await server.hook("tool-batch", who)).notice;
    },
  };
}
