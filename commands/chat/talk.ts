import { applyRouting } from "../../adapters/acp/routing.ts";
import { keptHistory } from "../../adapters/fs/chat_history.ts";
import { openScreen } from "../../adapters/terminal/chat_screen.ts";
import { ClosedPipe, note } from "../../adapters/terminal/output.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import { withSpinner } from "../../adapters/terminal/spinner.ts";
import { type Destination, plainJob } from "../../core/agents/jobs.ts";
import { oneLine } from "../../core/base/text.ts";
import { needsConversation } from "../../core/catalog/built_ins.ts";
import { isCallable, isListed } from "../../core/catalog/rows.ts";
import { connectAgent } from "../pipeline/agents/start_agent.ts";
import { type Context, requireNoWarnings } from "../pipeline/context.ts";
import { listCommands } from "../pipeline/list_commands.ts";
import { unloadCode } from "../pipeline/plugins/session.ts";
import { reportFailure } from "../pipeline/report_failure.ts";
import { conversationsOf, newConversation } from "./conversation.ts";
import { keepPanels } from "./panels.ts";
import { createQueue } from "./queue.ts";
import { type Chat, commandIn, isCommand, runCallable, takeTurn } from "./turns.ts";

/** The chat's own commands, which come before any other of the same name. */
const OWN = new Map([["help", "List the commands"], ["reload", "Load the mods and plugins again"], [
  "exit",
  "End the chat",
]]);

/** Holds a conversation until its input ends, and gives the exit status of the first line that failed. */
export async function talk(destination: Destination, given: Context): Promise<number> {
  const panels = keepPanels((lines) => screen.setPanels(lines));
  const live: Context = {
    ...given,
    showPanel: panels.show,
    ask: (question) => screen.ask(question),
    showProgress: (text) => screen.say(`· ${text}`),
  };
  const agent = await withSpinner("starting the agent", connectAgent(destination, plainJob("", {}), live));
  const main = await newConversation(agent);
  await applyRouting(agent, main.session, plainJob("", given), (message) => warn(given, message));
  requireNoWarnings(given);
  const context: Context = { ...live, agent: undefined, model: undefined, conversations: conversationsOf(agent, main) };
  const afresh = (signal?: AbortSignal): Context => ({ ...context, warnings: new Set(), signal });

  let status = 0;
  let finish = () => {};
  const ended = new Promise<void>((resolve) => finish = resolve);
  const lost = agent.lost.then((failure) => Promise.reject(failure));
  async function fail(error: unknown): Promise<void> {
    if (error instanceof ClosedPipe) return finish();
    // The agent's end is reported once, as the chat's.
    if (error === await Promise.race([agent.lost, null])) return;
    const own = reportFailure(error);
    status ||= own;
  }
  const queue = createQueue((lines) => screen.setQueue(lines), fail);

  let described = OWN;
  async function describeCommands(): Promise<void> {
    const isOffered = (name: string) => !needsConversation(name) || agent.commands.has(name);
    const rows = (await listCommands(afresh())).filter((row) =>
      isListed(row) || (isCallable(row) && isOffered(row.name))
    );
    described = new Map([
      ...rows.map(({ name, description }) => [oneLine(name), oneLine(description ?? "")] as const),
      ...OWN,
    ]);
  }

  async function runOwn(name: string): Promise<void> {
    if (name === "exit") return finish();
    if (name === "reload") await unloadCode(context).then(panels.clear);
    await describeCommands();
    if (name === "reload") return note("reloaded");
    const lines = Array.from(described, ([name, description]) => `/${name.padEnd(14)} ${description}`.trimEnd());
    screen.say(lines.join("\n"));
  }

  /** A line waits its turn, unless it is a command that may run while the agent is busy. */
  async function admit(line: string): Promise<void> {
    const [, name = ""] = /^\/(\S+)/.exec(line) ?? [];
    if (OWN.has(name)) return queue.add(line, () => runOwn(name));
    const quiet = { ...afresh(), showWarning() {}, ask: () => Promise.resolve(null) };
    const found = queue.isBusy() && isCommand(line) && await commandIn(line, chat, quiet).catch(() => null);
    if (!found || found.kind !== "code" || !found.command.runWhenBusy) {
      return queue.add(line, (signal) => takeTurn(chat, line, afresh(signal)));
    }
    queue.cutIn(async (signal) => {
      const own = afresh(signal);
      await runCallable(chat, (await commandIn(line, chat, own))!, line, queue.isBusy(), own);
    });
  }

  // Lines are admitted in order, and only once the mods are active.
  let arrivals = Promise.resolve().then(describeCommands).catch(fail);
  const screen = openScreen({
    history: keptHistory(context.workspace),
    complete: (line) =>
      [...new Set([...described.keys(), ...agent.commands])].map((name) => `/${oneLine(name)} `).filter((each) =>
        line && each.startsWith(line)
      ).sort(),
    onLine: (line) => line.trim() && (arrivals = arrivals.then(() => admit(line.trimEnd())).catch(fail)),
    onInterrupt: () => queue.interrupt() && (note("stopping"), true),
    onClose: () => arrivals.then(queue.drained).then(() => finish()),
  });
  const chat: Chat = { agent, destination, main, screen };
  if (Deno.stdin.isTerminal()) {
    note(`talking to ${agent.label}; /help lists the commands, Ctrl-C stops a turn, Ctrl-D ends`);
  }
  await Promise.race([ended, lost]);
  return status;
}
