import type { AcpAgent } from "../../adapters/acp/acp_agent.ts";
import { applyRouting, type SessionRouting } from "../../adapters/acp/routing.ts";
import { currentModel } from "../../adapters/acp/session_settings.ts";
import { loadChatHistory } from "../../adapters/fs/chat_history.ts";
import { ChatScreen } from "../../adapters/terminal/chat_screen.ts";
import { canRedraw, ClosedPipe, note } from "../../adapters/terminal/output.ts";
import { withSpinner } from "../../adapters/terminal/spinner.ts";
import type { Destination } from "../../core/agents/destination.ts";
import { plainJob } from "../../core/agents/jobs.ts";
import { EXIT } from "../../core/base/failure.ts";
import { connectAgent } from "../pipeline/agents/start_agent.ts";
import { type Context, requireNoWarnings } from "../pipeline/context.ts";
import { currentSession, unloadCode } from "../pipeline/plugins/load_code.ts";
import { finishSideQuestions, ModEvents } from "../pipeline/plugins/mod_events.ts";
import { reportFailure } from "../pipeline/report_failure.ts";
import { CHAT_COMMANDS, CommandList, forLookingAhead, isHelpBuiltIn } from "./command_list.ts";
import { Conversation, conversationsForMods } from "./conversation.ts";
import { LineQueue } from "./line_queue.ts";
import { type Chat, isCommand, resolveLine, runCommand, takeTurn } from "./turns.ts";

const LEADING_COMMAND_NAME = /^\/(\S+)/;

/** Reads the user's lines from the screen, and decides when each of them runs. */
class ChatLoop implements Chat {
  readonly screen: ChatScreen;
  readonly events = new ModEvents();

  readonly #context: Context;
  readonly #commands: CommandList;
  readonly #queue = new LineQueue({
    onChange: (lines) => {
      this.screen.setQueue(lines);
      this.#refreshPanels();
    },
    onFailure: (error) => this.#report(error),
  });
  readonly #ended = Promise.withResolvers<void>();
  /** Each line is scheduled after this, so that lines keep their order and none runs before the mods are active. */
  #scheduling: Promise<void>;
  #status = 0;

  constructor(
    readonly agent: AcpAgent,
    readonly destination: Destination,
    readonly main: Conversation,
    readonly usualRouting: SessionRouting,
    context: Context,
  ) {
    this.#commands = new CommandList(agent.commands);
    this.#context = {
      ...context,
      // The user's --agent and --model are set on the session already, and must not override those of a command.
      agent: undefined,
      model: undefined,
      liveRouting: () => ({ agent: context.agent ?? null, model: currentModel(agent, main.session) }),
      targetId: destination.id,
      conversations: conversationsForMods(main, destination, context),
      showPanel: (panel) => this.screen.showPanel(panel),
      drawsPanels: Deno.stdin.isTerminal() && canRedraw(Deno.stdout),
    };
    this.screen = new ChatScreen({
      history: loadChatHistory(context.workspace),
      complete: (line) => this.#commands.complete(line),
      onLine: (line) => this.#receive(line),
      onInterrupt: () => this.#interrupt(),
      onResize: () => this.#refreshPanels(),
      onClose: () => this.#endWhenDone(),
    });
    this.#scheduling = Promise.resolve().then(() => this.#activate("startup")).catch((error) => this.#report(error));
  }

  /** Waits for the chat to end, and returns the exit status of the first line that failed. */
  async waitForEnd(): Promise<number> {
    const failure = await Promise.race([this.#ended.promise, this.agent.exited]);
    await this.events.close("quit", this.#lineContext());
    if (failure) throw failure;
    return this.#status;
  }

  markFailed(): void {
    this.#status ||= EXIT.failed;
  }

  /** Each line has its own warnings and its own cancellation. */
  #lineContext(signal?: AbortSignal): Context {
    return { ...this.#context, warnings: new Set(), signal };
  }

  #receive(line: string): void {
    if (!line.trim()) return;
    this.#scheduling = this.#scheduling
      .then(() => this.#schedule(line.trimEnd()))
      .catch((error) => this.#report(error));
  }

  /** A line waits for its turn, unless it calls a command that may run while the agent is busy. */
  async #schedule(line: string): Promise<void> {
    const name = LEADING_COMMAND_NAME.exec(line)?.[1] ?? "";
    if (CHAT_COMMANDS.has(name)) {
      this.#queue.add(line, () => this.#runChatCommand(name));
    } else if (name === "help") {
      this.#queue.add(line, (signal) => this.#runHelp(line, this.#lineContext(signal)));
    } else if (this.#queue.isBusy() && await this.#mayRunWhenBusy(line)) {
      this.#queue.runNow((signal) => this.#runOutOfTurn(line, signal));
    } else {
      this.#queue.add(line, (signal) => takeTurn(this, line, this.#lineContext(signal)));
    }
  }

  async #mayRunWhenBusy(line: string): Promise<boolean> {
    if (!isCommand(line)) return false;
    // The command is resolved again when it runs, and any warning, question or error is left until then.
    const resolved = await resolveLine(line, this.agent, forLookingAhead(this.#context)).catch(() => null);
    return resolved?.kind === "code" && Boolean(resolved.command.runWhenBusy);
  }

  async #runOutOfTurn(line: string, signal: AbortSignal): Promise<void> {
    const context = this.#lineContext(signal);
    const resolved = await resolveLine(line, this.agent, context);
    await runCommand(this, resolved!, line, { isAgentBusy: this.#queue.isBusy() }, context);
  }

  async #runChatCommand(name: string): Promise<void> {
    await this.#finishSideQuestions();
    if (name === "reload") await this.#reload();
    else this.#ended.resolve();
  }

  /** A person who ends or reloads a chat has chosen not to wait for an answer. Piped lines have had no such choice. */
  async #finishSideQuestions(): Promise<void> {
    if (!Deno.stdin.isTerminal()) await finishSideQuestions(this.#lineContext()).catch((error) => this.#report(error));
  }

  async #runHelp(line: string, context: Context): Promise<void> {
    if (!await isHelpBuiltIn(context)) return await takeTurn(this, line, context);
    await this.#commands.load(this.#lineContext());
    this.screen.printLines(this.#commands.helpText());
  }

  async #reload(): Promise<void> {
    await this.events.close("reload", this.#lineContext());
    await unloadCode(this.#context);
    this.screen.clearPanels();
    await this.#activate("reload");
    note("reloaded");
  }

  /** Loads the mods, and tells them that the conversation is open. */
  async #activate(reason: "startup" | "reload"): Promise<void> {
    const context = this.#lineContext();
    await this.#commands.load(context);
    await this.events.open(reason, context);
  }

  /** What a panel shows may depend on the screen's width, and on what the last line did. */
  #refreshPanels(): void {
    if (this.screen.hasPanels()) currentSession(this.#context)?.refreshPanels(this.#context);
  }

  #interrupt(): boolean {
    const wasRunning = this.#queue.interrupt();
    if (wasRunning) note("stopping");
    return wasRunning;
  }

  async #endWhenDone(): Promise<void> {
    await this.#scheduling;
    await this.#queue.drain();
    await this.#finishSideQuestions();
    this.#ended.resolve();
  }

  async #report(error: unknown): Promise<void> {
    if (error instanceof ClosedPipe) {
      this.#ended.resolve();
      return;
    }
    // The agent's exit is reported once, by `waitForEnd`.
    if (await this.agent.isExit(error)) return;
    const status = reportFailure(error);
    this.#status ||= status;
  }
}

/** Holds a conversation until its input ends, and returns the exit status of the first line that failed. */
export async function runChat(destination: Destination, callContext: Context): Promise<number> {
  // `loop` is created once the agent has started. Questions and progress come later, in answer to a prompt.
  const context: Context = {
    ...callContext,
    // A piped line was written as a message, so it must never pass for an answer that grants trust or a permission.
    ask: (question) => Deno.stdin.isTerminal() ? loop.screen.ask(question) : callContext.ask(question),
    onUnanswered: () => loop.markFailed(),
    showProgress: (text) => loop.screen.printLines(`· ${text}`),
  };
  const agent = await withSpinner("starting the agent", connectAgent(destination, plainJob("", {}), context));
  const main = await Conversation.open(agent, destination, context);
  const routing = { ...plainJob("", context), maySetMode: true };
  await applyRouting(agent, main.session, routing, context);
  requireNoWarnings(context);

  const howToList = await isHelpBuiltIn(context) ? "/help lists" : "Tab completes";
  const loop: ChatLoop = new ChatLoop(agent, destination, main, routing, context);
  if (Deno.stdin.isTerminal()) {
    note(`talking to ${agent.label}; ${howToList} the commands, Ctrl-C stops a turn, Ctrl-D ends`);
  }
  return await loop.waitForEnd();
}
