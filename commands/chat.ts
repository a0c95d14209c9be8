import { connectAgent } from "../adapters/agents/acp.ts";
import { conversationsOf, newConversation } from "../adapters/chat/conversation.ts";
import { keptHistory } from "../adapters/chat/history.ts";
import { applyRouting } from "../adapters/chat/routing.ts";
import { openScreen, type Screen } from "../adapters/chat/screen.ts";
import { type Chat, isCommand, runCallable, takeTurn } from "../adapters/chat/turns.ts";
import { unloadCode } from "../adapters/code/session.ts";
import { type Context, warn } from "../adapters/context.ts";
import { listCommands } from "../adapters/listing.ts";
import { reportFailure } from "../adapters/report_failure.ts";
import { resolve } from "../adapters/resolve.ts";
import { note } from "../adapters/terminal.ts";
import { which } from "../adapters/which.ts";
import { type Destination, destinationOf, plainJob } from "../core/agents/jobs.ts";
import { TARGETS } from "../core/agents/targets.ts";
import { type Call, splitName } from "../core/cli/parse_call.ts";
import { Failure } from "../core/failure.ts";
import { oneLine } from "../core/text.ts";

const OWN_COMMANDS = ["reload", "exit"];

function firstInstalled(): Destination {
  const programs = TARGETS.map(({ acp }) => acp?.(plainJob("", {}), { systemFile: "", version: "" }).argv[0]);
  const target = TARGETS[programs.findIndex((program) => program && which(program))];
  if (!target) {
    throw new Failure(
      `no agent to talk to: install one of ${programs.filter(Boolean).join(", ")}, or name a command line with --to`,
    );
  }
  return target;
}

function panelsOn(screen: () => Screen): NonNullable<Context["showPanel"]> & { clear: () => void } {
  const panels = new Map<string, { order: number; lines: readonly string[] }>();
  const draw = () =>
    screen().setPanels([...panels.values()].sort((a, b) => b.order - a.order).flatMap(({ lines }) => lines));
  const show: Context["showPanel"] = (panel) => (panels.set(panel.id, panel), draw());
  return Object.assign(show, { clear: () => (panels.clear(), draw()) });
}

export async function chat({ options }: Call, given: Context): Promise<void> {
  const destination = options.to ? destinationOf(options.to) : firstInstalled();
  const showPanel = panelsOn(() => screen);
  const live = {
    ...given,
    showPanel,
    ask: (question: string) => screen.ask(question),
    showProgress: (text: string) => screen.say(`· ${text}`),
  };
  const agent = await connectAgent(destination, plainJob("", {}), live);
  const main = await newConversation(agent);
  await applyRouting(agent, main.session, plainJob("", given), (message) => warn(given, message));
  const context: Context = { ...live, agent: undefined, model: undefined, conversations: conversationsOf(agent, main) };

  let [names, waiting, queue]: [string[], number, Promise<unknown>] = [[], 0, Promise.resolve()];
  let current = new AbortController();
  const afresh = (signal?: AbortSignal): Context => ({ ...context, warnings: new Set(), signal });
  const load = async () =>
    names = (await listCommands(afresh())).filter(({ status }) => !status || status === "built-in").map(({ name }) =>
      name
    );
  const enqueue = (work: () => Promise<unknown>): void => {
    screen.setBusy(++waiting > 0);
    queue = queue.then(work).catch(reportFailure).finally(() => screen.setBusy(--waiting > 0));
  };

  async function reload(): Promise<void> {
    await unloadCode(context);
    showPanel.clear();
    await load();
    note("reloaded");
  }

  let [arrivals, finish]: [Promise<unknown>, () => void] = [Promise.resolve(), () => {}];
  const sideRuns = new Set<Promise<unknown>>();

  /** A line waits its turn, unless it is a command that may run while the agent is busy. */
  async function admit(line: string): Promise<void> {
    const name = isCommand(line) ? splitName([line]).name : null;
    if (name === "exit" || name === "quit") return enqueue(() => Promise.resolve(finish()));
    if (name === "reload") return enqueue(reload);
    const quiet = { ...afresh(), showWarning() {}, ask: () => Promise.resolve(null) };
    const mayCutIn = name && waiting > 0 && (await resolve(name, quiet).catch(() => null))?.code?.runWhenBusy;
    if (!mayCutIn) return enqueue(() => takeTurn(state, line, afresh((current = new AbortController()).signal)));
    const own = afresh();
    const isBusy = waiting > 0;
    const run = runCallable(state, await resolve(name, own), line, isBusy, own).catch(reportFailure).finally(() =>
      sideRuns.delete(run)
    );
    sideRuns.add(run);
  }

  const ended = new Promise<void>((resolve) => finish = resolve);
  const screen = openScreen({
    history: keptHistory(context.world),
    complete: (line) =>
      [...new Set([...names, ...OWN_COMMANDS, ...agent.commands])].map((name) => `/${oneLine(name)} `).filter((each) =>
        line && each.startsWith(line)
      ).sort(),
    onLine: (line) => line.trim() && (arrivals = arrivals.then(() => admit(line.trim())).catch(reportFailure)),
    onInterrupt: () => waiting > 0 && (current.abort(), true),
    onClose: () => arrivals.then(() => Promise.all([queue, ...sideRuns])).then(() => finish()),
  });
  const state: Chat = { agent, destination, main, screen };
  if (Deno.stdin.isTerminal()) {
    note(`talking to ${agent.label}; Tab completes /commands, Ctrl-C stops a turn, Ctrl-D ends`);
  }
  arrivals = load().catch(reportFailure);
  const lost = await Promise.race([ended, agent.lost]);
  if (lost) throw lost;
}
