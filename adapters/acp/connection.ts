import * as acp from "@agentclientprotocol/sdk";
import { Failure, messageOf } from "../../core/base/failure.ts";
import { LIMITS } from "../../core/base/limits.ts";
import { oneLine } from "../../core/base/text.ts";
import { VERSION } from "../../core/base/version.ts";
import type { Workspace } from "../../core/workspace/workspace.ts";
import { whileHeard } from "../process/silence.ts";
import { describeEnd, type Group } from "../process/spawn_group.ts";
import { delay, type TimeLimits, within } from "../process/time.ts";
import type { Reporter, User } from "../terminal/reporter.ts";
import { askPermission } from "./permission.ts";

/** What the agent says of a session when it opens it. Older agents also say which model it has. */
export type Opened = acp.NewSessionResponse & { readonly models?: { readonly currentModelId: string } };

/** A running agent that speaks ACP. */
export interface AcpAgent {
  readonly label: string;
  /** The name that it gives for itself. */
  readonly name: string | undefined;
  /** Opens a session, empty or as a copy of another. Null if it cannot copy one. */
  readonly open: () => Promise<Opened>;
  readonly fork: (sessionId: string) => Promise<Opened | null>;
  readonly request: (method: string, parameters: object) => Promise<unknown>;
  /** Sends text as it is, and settles when the turn is over. */
  readonly prompt: (
    sessionId: string,
    text: string,
    onText: (text: string) => void,
    signal?: AbortSignal,
  ) => Promise<void>;
  /** The names of the commands that it offers itself. */
  readonly commands: ReadonlySet<string>;
  /** Gives the reason when it ends by itself. */
  readonly lost: Promise<Failure>;
  readonly end: () => Promise<void>;
}

const CANCEL_MS = 5000;

/** Agents log much to stderr. Only its end is kept, to explain a failure. */
function keepEnd(stream: ReadableStream<Uint8Array>): () => string {
  let end = "";
  stream.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({ write: (text) => void (end = (end + text).slice(-1000)) }),
  ).catch(() => {});
  return () => end.trim() && `:\n${end.trim()}`;
}

/** What a connection needs of the call that it serves. */
interface AcpContext extends Reporter, User, TimeLimits {
  readonly workspace: Workspace;
}

/** Greets an agent's process over ACP. `label` is what messages call it. */
export async function connect({ child, end }: Group, label: string, context: AcpContext): Promise<AcpAgent> {
  const lastWords = keepEnd(child.stderr);
  const lost = child.status.then((status) =>
    delay(20).then(() => new Failure(`${label} ${describeEnd(status)}${lastWords()}`))
  );
  const listeners = new Map<string, (text: string) => void>();
  const commands = new Set<string>();
  let [heard, asking] = [performance.now(), 0];

  const { agent, signal: closed } = acp.client({ name: "slash" })
    .onRequest(
      "session/request_permission",
      (
        { params },
      ) => (asking++, askPermission(params, label, context).finally(() => (asking--, heard = performance.now()))),
    )
    .onNotification("session/update", ({ params: { sessionId, update } }) => {
      heard = performance.now();
      if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
        listeners.get(sessionId)?.(update.content.text);
      }
      if (update.sessionUpdate === "tool_call") context.showProgress?.(oneLine(update.title));
      if (update.sessionUpdate === "available_commands_update") {
        for (const { name } of update.availableCommands) commands.add(name);
      }
    })
    .connect(acp.ndJsonStream(child.stdin, child.stdout));

  const explained = <T>(request: Promise<T>): Promise<T> =>
    Promise.race([
      lost.then((failure) => Promise.reject(failure)),
      request.catch(async (error) => {
        const detail = Object(Object(error).data).details ?? Object(Object(error).data).message;
        const own = new Failure(`${label} says: ${messageOf(error)}${detail ? ` (${detail})` : ""}`);
        throw closed.aborted || !(error instanceof acp.RequestError)
          ? await Promise.race([lost, delay(1000).then(() => own)])
          : own;
      }),
    ]);
  const seconds = context.timeout ?? LIMITS.agentStartSeconds;
  const late = () => new Failure(`${label} did not answer over ACP within ${seconds} s${lastWords()}`);
  const request = <T>(method: string, parameters: object) =>
    within(explained(agent.request<T>(method, parameters)), seconds, late);

  const greeting = {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: {},
    clientInfo: { name: "slash", version: VERSION },
  };
  const { agentCapabilities, agentInfo } = await request<acp.InitializeResponse>("initialize", greeting).catch(
    async (error) => {
      await end();
      throw error;
    },
  );
  const place = { cwd: context.workspace.cwd, mcpServers: [] };
  return {
    label,
    name: agentInfo?.name,
    commands,
    lost,
    end,
    request,
    open: () => request("session/new", place),
    fork: async (sessionId) =>
      Object(agentCapabilities?.sessionCapabilities).fork
        ? await request("session/fork", { ...place, sessionId })
        : null,
    async prompt(sessionId, text, onText, signal) {
      if (signal?.aborted) return;
      const cancel = () => agent.notify("session/cancel", { sessionId }).catch(() => {});
      const abandoned = new Promise<never>((_, reject) => {
        const giveUp = () => reject(new Failure(`${label} did not stop when told to`));
        signal?.addEventListener("abort", () => cancel().then(() => delay(CANCEL_MS)).then(giveUp));
        // The library would only log what a listener throws.
        listeners.set(sessionId, (text) => {
          try {
            onText(text);
          } catch (error) {
            reject(error);
          }
        });
      });
      heard = performance.now();
      try {
        const turn = explained(agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] }));
        const { stopReason } = await whileHeard(
          Promise.race([turn, abandoned]),
          label,
          () => asking ? performance.now() : heard,
          context,
        );
        // The library may hand on the last chunks just after the turn's end.
        await delay(0);
        if (stopReason !== "end_turn" && !signal?.aborted) throw new Failure(`${label} stopped early: ${stopReason}`);
      } catch (error) {
        cancel();
        throw error;
      } finally {
        listeners.delete(sessionId);
      }
    },
  };
}
