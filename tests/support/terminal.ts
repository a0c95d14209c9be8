import { has, runClean, until } from "./project.ts";
import { IS_WINDOWS } from "./system.ts";

/** For a test that needs a real terminal, and these other programs. */
export const needs = (...programs) => ({ skip: IS_WINDOWS || !["tmux", ...programs].every(has) });

let servers = 0;

/** Runs `use` with a shell in a real terminal, in the project's root. */
export async function inTerminal(project, use, { shell = "bash --norc --noprofile", width = 80 } = {}) {
  // A new server would find the last one still dying on its socket.
  const socket = `${project.env.TMPDIR}/../tmux${++servers}`;
  const tmux = (...args) =>
    runClean("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], {
      // The bash of macOS would begin with an advertisement for zsh.
      env: { ...project.env, PS1: "$ ", SHELL: "/bin/sh", BASH_SILENCE_DEPRECATION_WARNING: "1" },
    }).stdout;
  const terminal = {
    screen: (...flags) => tmux("capture-pane", "-p", ...flags).trimEnd(),
    keys: (...keys) => void tmux("send-keys", ...keys),
    type: (text) => terminal.keys("-l", "--", text),
    resize: (columns, rows = 40) => void tmux("resize-window", "-x", String(columns), "-y", String(rows)),
    enter: (line) => (terminal.type(line), terminal.keys("Enter")),
    sees: (pattern) => until(() => pattern.test(terminal.screen()), () => `${pattern} in:\n${terminal.screen()}`),
  };
  tmux("new-session", "-d", "-x", String(width), "-y", "40", "-c", project.root, shell);
  try {
    await terminal.sees(/\S/);
    await use(terminal);
  } finally {
    tmux("kill-server");
  }
}
