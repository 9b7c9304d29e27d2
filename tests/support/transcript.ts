/** A conversation as the hooks see it: a transcript that grows, and events about it. */
export class Talk {
  #answers = 0;
  #turns = 0;

  /** `via` is a folder, for command hooks, or a server, for the tool. */
  constructor(folder, id = "session-1", via = folder) {
    Object.assign(this, { folder, id, via, path: `${folder.sandbox.dir}/${id}.jsonl` });
    folder.write(this.path, "", { append: true });
  }

  get who() {
    return { session_id: this.id, cwd: this.folder.path, transcript_path: this.path };
  }

  add(...rows) {
    this.folder.write(this.path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""), { append: true });
  }

  /** Adds an answer whose prompt has this many tokens. */
  answer(tokens, { row, ...message } = {}) {
    this.add({ isSidechain: false, ...answerRow(`msg_${++this.#answers}`, tokens, message), ...row });
  }

  compaction() {
    this.add({ type: "system", subtype: "compact_boundary" }, { type: "user", isCompactSummary: true });
  }

  hook(event, fields) {
    return this.via.hook(event, { ...this.who, ...fields });
  }

  start(source = "startup") {
    return this.hook("session-start", { source });
  }

  /** A whole turn, ending at this size. Returns what Stop said. */
  async turn(tokens, prompt = "Go on", stop = {}) {
    const prompt_id = `turn-${++this.#turns}`;
    await this.hook("user-prompt", { prompt, prompt_id });
    this.answer(tokens);
    return this.hook("stop", { prompt_id, stop_hook_active: false, last_assistant_message: "ok", ...stop });
  }

  edit(name, text = "edited\n") {
    this.folder.write(name, text);
    return this.hook("file-edited", { tool_input: { file_path: this.folder.file(name) } });
  }

  async status(context_window, env = {}) {
    return (await this.folder.with(env).pipe(JSON.stringify({ ...this.who, context_window }), "status-line")).out;
  }
}

export function answerRow(id, tokens, message = {}) {
  const usage = { input_tokens: 10, cache_read_input_tokens: tokens - 10, output_tokens: 0 };
  const content = [{ type: "text", text: "ok" }];
  return {
    message: { id, role: "assistant", model: "m", content, stop_reason: "end_turn", usage, ...message },
    type: "assistant",
  };
}

export function usage(tokens, percent) {
  return { context_window_size: 1e6, current_usage: { input_tokens: tokens }, used_percentage: percent };
}
