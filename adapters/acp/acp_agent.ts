import * as acp from "@agentclientprotocol/sdk";
import { Failure } from "../../core/base/failure.ts";
import { isRecord } from "../../core/base/is_record.ts";
import { LIMITS } from "../../core/base/limits.ts";
import { oneLine } from "../../core/base/text.ts";
import { VERSION } from "../../core/base/version.ts";
import type { SessionExtras } from "../../core/model/target.ts";
import type { Workspace } from "../../core/workspace/workspace.ts";
import { hangIfExiting, onExit } from "../process/exit.ts";
import type { ProcessGroup } from "../process/spawn_group.ts";
import { delay, type TimeLimits, withIdleTimeout, within } from "../process/time.ts";
import type { Reporter, User } from "../terminal/reporter.ts";
import { describeAgentError } from "./agent_errors.ts";
import { type AgentWatcher, watchAgent } from "./agent_process.ts";
import { PermissionRequests } from "./permission.ts";
import { type TextListener, Turn } from "./turn.ts";

/** What an agent says about a session when it opens one. Older agents also name the session's model here. */
export type AcpSession = acp.NewSessionResponse & { readonly models?: { readonly currentModelId: string } };

/** What a connection needs of the call that it serves. */
interface AcpContext extends Reporter, User, TimeLimits {
  readonly workspace: Workspace;
}

/** How long an agent gets to end its turn after it is told to cancel. */
const CANCEL_MS = 5000;
/** How long an agent gets to read that its question is cancelled, when slash is about to end it. */
const FAREWELL_MS = 200;
/** How long after its first session opens an agent may still announce its commands. */
const ANNOUNCE_MS = 2000;
/** How long to wait, after the connection breaks, for the agent's exit to explain why. */
const EXIT_WAIT_MS = 1000;

/** A running agent that speaks the Agent Client Protocol on its stdin and stdout. */
export class AcpAgent {
  /** What messages call the agent. */
  readonly label: string;
  /** The names of the slash commands that the agent offers itself. */
  readonly commands = new Set<string>();
  /** The settings that the agent has announced for a session and that slash has yet to take in, by session id. */
  readonly announcedOptions = new Map<string, readonly acp.SessionConfigOption[]>();
  /** Resolves, when the agent's process ends, to a failure that says how it ended. */
  readonly exited: Promise<Failure>;

  readonly permissions: PermissionRequests;

  readonly #group: ProcessGroup;
  readonly #watcher: AgentWatcher;
  readonly #context: AcpContext;
  readonly #connection: acp.ClientConnection;
  /** The turns that are under way, by session id. */
  readonly #turns = new Map<string, Turn>();
  /** Resolves when the agent has announced its commands, or has had its time to do so. */
  readonly #announced = Promise.withResolvers<void>();
  readonly #removeCleanUp = onExit(() => this.#endOnExit());
  #handshake: acp.InitializeResponse | undefined;
  #lastActivity = performance.now();

  /** Connects to an agent's process, and ends the process if it does not complete the handshake. */
  static async connect(group: ProcessGroup, label: string, context: AcpContext): Promise<AcpAgent> {
    const agent = new AcpAgent(group, label, context);
    try {
      agent.#handshake = await agent.request<acp.InitializeResponse>("initialize", {
        protocolVersion: acp.PROTOCOL_VERSION,
        clientCapabilities: {},
        clientInfo: { name: "slash", version: VERSION },
      });
      const { protocolVersion } = agent.#handshake;
      if (protocolVersion !== acp.PROTOCOL_VERSION) {
        throw new Failure(`${label} speaks version ${protocolVersion} of ACP, and slash only ${acp.PROTOCOL_VERSION}`);
      }
    } catch (error) {
      await agent.end();
      throw error;
    }
    return agent;
  }

  private constructor(group: ProcessGroup, label: string, context: AcpContext) {
    this.label = label;
    this.#group = group;
    this.#watcher = watchAgent(group.child, label);
    // The group would be ended as soon as slash exits, before an open question could be answered.
    group.release();
    this.#context = context;
    this.exited = this.#watcher.exited;
    this.permissions = new PermissionRequests(label, context);
    this.#connection = acp.client({ name: "slash" })
      .onRequest("session/request_permission", ({ params }) => this.#askPermission(params))
      .onNotification("session/update", ({ params }) => this.#handleUpdate(params))
      .connect(acp.ndJsonStream(group.child.stdin, group.child.stdout));
  }

  /** The name that the agent gives for itself. */
  get name(): string | undefined {
    return this.#handshake?.agentInfo?.name;
  }

  /** Whether the agent has said that its sessions can do this. The library's types do not list all of these. */
  supports(capability: "fork" | "close" | "systemPrompt"): boolean {
    const capabilities: unknown = this.#handshake?.agentCapabilities?.sessionCapabilities;
    return isRecord(capabilities) && Boolean(capabilities[capability]);
  }

  /** Sends a request that the agent should answer promptly. */
  request<Response>(method: string, parameters: object): Promise<Response> {
    const seconds = this.#context.timeout ?? LIMITS.agentStartSeconds;
    const timeoutError = () => this.#watcher.failure(`did not answer over ACP within ${seconds} s`);
    const response = this.#connection.agent.request<Response>(method, parameters);
    return within(this.#explainErrors(response), seconds, timeoutError);
  }

  async newSession({ folders = [], system, meta }: SessionExtras = {}): Promise<AcpSession> {
    const takesFolders = this.#handshake?.agentCapabilities?.sessionCapabilities?.additionalDirectories;
    const session = await this.request<AcpSession>("session/new", {
      ...this.#sessionParameters(),
      additionalDirectories: takesFolders && folders.length ? folders : undefined,
      systemPrompt: system ? { mode: "append", content: [{ type: "text", text: system }] } : undefined,
      _meta: meta,
    });
    delay(ANNOUNCE_MS).then(this.#announced.resolve);
    return session;
  }

  /** Whether the agent has a command of this name. Agents announce theirs a moment after a session opens. */
  async offers(name: string): Promise<boolean> {
    await this.#announced.promise;
    return this.commands.has(name);
  }

  /** Opens a session that starts as a copy of another. Null if the agent cannot do that. */
  async forkSession(sessionId: string): Promise<AcpSession | null> {
    if (!this.supports("fork")) return null;
    return await this.request("session/fork", { ...this.#sessionParameters(), sessionId });
  }

  /** Lets the agent free what it holds for a session. The session's work is done, so a failure here is of no account. */
  async closeSession(sessionId: string): Promise<void> {
    if (this.supports("close")) await this.request("session/close", { sessionId }).catch(() => {});
  }

  /** Sends text exactly as it is, passes the answer to `onText` as it arrives, and returns when the turn is over. */
  async prompt(sessionId: string, text: string, onText: TextListener, signal?: AbortSignal): Promise<void> {
    if (signal?.aborted) return;
    const abandoned = this.#listen(sessionId, onText, signal);
    this.#lastActivity = performance.now();
    try {
      const response = this.#connection.agent.request("session/prompt", {
        sessionId,
        prompt: [{ type: "text", text }],
      });
      const turn = Promise.race([this.#explainErrors(response), abandoned]);
      const { stopReason } = await withIdleTimeout(turn, this.label, () => this.#idleSince(), this.#context);
      // The library may deliver the last chunks just after the end of the turn.
      await delay(0);
      await hangIfExiting();
      if (stopReason !== "end_turn" && !signal?.aborted) {
        throw new Failure(`${this.label} stopped early: ${stopReason}`);
      }
    } catch (error) {
      this.#cancelTurn(sessionId);
      throw error;
    } finally {
      this.#turns.delete(sessionId);
    }
  }

  /** Whether an error is the one that says that the agent has exited. */
  async isExit(error: unknown): Promise<boolean> {
    // This race gives null at once if the agent is still running.
    return error === await Promise.race([this.exited, null]);
  }

  /** Ends the agent's process, and everything that it started. */
  end(): Promise<void> {
    return this.#group.end().finally(this.#removeCleanUp);
  }

  async #endOnExit(): Promise<void> {
    if (this.permissions.isAsking) {
      for (const sessionId of this.#turns.keys()) this.#cancelTurn(sessionId);
      this.permissions.cancelAll();
      await delay(FAREWELL_MS);
    }
    await this.end();
  }

  #sessionParameters(): acp.NewSessionRequest {
    return { cwd: this.#context.workspace.cwd, mcpServers: [] };
  }

  /**
   * Passes a session's text to `onText`, and cancels the turn on `signal`. The promise rejects if the turn must be
   * abandoned, because `onText` threw or the agent ignored the cancellation.
   */
  #listen(sessionId: string, onText: TextListener, signal?: AbortSignal): Promise<never> {
    return new Promise((_, reject) => {
      signal?.addEventListener("abort", async () => {
        await this.#cancelTurn(sessionId);
        await delay(CANCEL_MS);
        reject(new Failure(`${this.label} did not stop when told to`));
      });
      function passOn(text: string): void {
        try {
          onText(text);
        } catch (error) {
          // The library would only log an error that a listener throws.
          reject(error);
        }
      }
      this.#turns.set(sessionId, new Turn(passOn, signal));
    });
  }

  #cancelTurn(sessionId: string): Promise<void> {
    return this.#connection.agent.notify("session/cancel", { sessionId }).catch(() => {});
  }

  /** An agent that is waiting for the user to answer a question does not count as idle. */
  #idleSince(): number {
    return this.permissions.isAsking ? performance.now() : this.#lastActivity;
  }

  async #askPermission(request: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    try {
      return await this.permissions.answer(request, this.#turns.get(request.sessionId));
    } finally {
      this.#lastActivity = performance.now();
    }
  }

  #handleUpdate({ sessionId, update }: acp.SessionNotification): void {
    this.#lastActivity = performance.now();
    const turn = this.#turns.get(sessionId);
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        turn?.addChunk(update);
        break;
      case "tool_call":
        turn?.endMessage();
        turn?.updateToolCall(update);
        this.#context.showProgress?.(oneLine(update.title));
        break;
      case "tool_call_update":
        turn?.updateToolCall(update);
        break;
      case "config_option_update":
        this.announcedOptions.set(sessionId, update.configOptions);
        break;
      case "available_commands_update":
        for (const { name } of update.availableCommands) this.commands.add(name);
        this.#announced.resolve();
        break;
    }
  }

  /** Waits for a response, and turns an error or the agent's exit into a failure that the user can understand. */
  #explainErrors<Response>(response: Promise<Response>): Promise<Response> {
    const exit = this.exited.then((failure) => Promise.reject(failure));
    const explained = response.catch(async (error) => Promise.reject(await this.#explain(error)));
    return Promise.race([exit, explained]);
  }

  async #explain(error: unknown): Promise<Failure> {
    const failure = new Failure(`${this.label} says: ${describeAgentError(error, this.#handshake?.authMethods ?? [])}`);
    const isAgentsReply = error instanceof acp.RequestError && !this.#connection.signal.aborted;
    if (isAgentsReply) return failure;
    // The connection broke, most likely because the agent is exiting. Its exit status is the better explanation.
    return await Promise.race([this.exited, delay(EXIT_WAIT_MS).then(() => failure)]);
  }
}
