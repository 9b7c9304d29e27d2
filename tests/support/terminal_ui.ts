import { claudeBin, prepareHost } from "./claude.ts";
import { scenario, sleep } from "./sandbox.ts";

const hasTmux = Deno.build.os !== "windows" &&
  new Deno.Command("sh", { args: ["-c", "command -v tmux"] }).outputSync().stdout;
const TMUX = hasTmux && new TextDecoder().decode(hasTmux).trim();
/** Each look at the screen starts a process. */
const POLL_MS = 150;

/** A test of the terminal UI. Without tmux it is skipped, except under CI, where it fails. */
export function uiScenario(name, body, options) {
  const ignore = Deno.build.os === "windows" || (!TMUX && !Deno.env.get("CI"));
  scenario(ignore ? `${name} (skipped: tmux is not installed)` : name, body, { ...options, ignore });
}

/** The real Claude Code's terminal UI. */
export function startTerminal(folder, { columns, rows, settings = {}, ...options } = {}) {
  const { model, host, args } = prepareHost(folder, options);
  const file = `${folder.sandbox.home}/.claude/settings.json`;
  const existing = folder.exists(file) ? JSON.parse(folder.read(file)) : {};
  folder.write(file, JSON.stringify({ tui: "fullscreen", prefersReducedMotion: true, ...existing, ...settings }));
  return openTerminal(host, [claudeBin(), ...args], { model, ready: "❯", columns, rows });
}

/** An agent's terminal UI, on a tmux server of its own, once it shows `ready`. */
export async function openTerminal(host, command, { model, ready, columns = 120, rows = 40 }) {
  const socket = `${host.sandbox.dir}/tmux-${crypto.randomUUID().slice(0, 8)}`;
  const tmux = (...words) => host.exec(TMUX || "tmux", "-u", "-f", "/dev/null", "-S", socket, ...words).out;
  tmux("new-session", "-d", "-x", `${columns}`, "-y", `${rows}`, "-c", host.path, ...command);
  const pid = Number(tmux("display", "-p", "#{pane_pid}"));

  const screen = () => tmux("capture-pane", "-p");
  const until = async (test, what = test, ms = 30_000) => {
    for (const end = Date.now() + ms; Date.now() < end; await sleep(POLL_MS)) if (test()) return screen();
    throw new Error(`Timed out waiting for ${what}:\n${screen()}`);
  };
  const shows = (wanted) => typeof wanted === "string" ? screen().includes(wanted) : wanted.test(screen());
  const type = (text) => tmux("send-keys", "-l", "--", text);
  const ui = {
    model,
    tmux,
    screen,
    until,
    type,
    wait: (wanted) => until(() => shows(wanted), wanted),
    gone: (unwanted) => until(() => !shows(unwanted), `${unwanted} to go`),
    /** Waits until the screen has stopped changing. */
    async idle() {
      let [last, since] = ["", 0];
      await until(() => {
        const now = screen();
        if (now !== last) [last, since] = [now, Date.now()];
        return Date.now() - since > 1_200;
      }, "the screen to rest");
    },
    async keys(...keys) {
      for (const key of keys) await (tmux("send-keys", key), sleep(120));
    },
    /** Enter goes separately: with the text, it would be read as part of a paste. */
    async say(text, ...replies) {
      model.queue.push(...replies);
      type(text);
      // A long text is wrapped.
      const squeezed = (words) => words.replace(/\s/g, "");
      await until(() => squeezed(screen()).includes(squeezed(text.slice(-20))), text);
      await sleep(250);
      tmux("send-keys", "Enter");
    },
    /** Clicks on the last place that shows this label. */
    async click(label, times = 1) {
      await ui.wait(label);
      await sleep(300);
      const lines = screen().split("\n");
      const find = (line) => typeof label === "string" ? line.indexOf(label) : line.search(label);
      const y = lines.findLastIndex((line) => find(line) >= 0);
      const at = `0;${[...lines[y].slice(0, find(lines[y]))].length + 2};${y + 1}`;
      for (let i = 0; i < times; i++) {
        type(`\x1b[<${at}M`);
        await sleep(30);
        type(`\x1b[<${at}m`);
      }
    },
    async end() {
      tmux("kill-server");
      // It still writes to its HOME as it exits.
      for (let i = 0; i < 100 && host.exec("sh", "-c", `ps -o stat= -p ${pid} | grep -v Z`).code === 0; i++) {
        await sleep(50);
      }
    },
  };
  host.sandbox.cleanups.push(ui.end);
  await ui.wait(ready);
  await sleep(500);
  return ui;
}
