import type * as acp from "@agentclientprotocol/sdk";
import { isAbsolute } from "node:path";
import { isInside } from "../../core/base/paths.ts";
import { oneLine } from "../../core/base/text.ts";
import { inspectPath } from "../fs/files.ts";
import { delay } from "../process/time.ts";
import { explainFailure } from "../terminal/output.ts";
import type { User } from "../terminal/reporter.ts";
import type { Turn } from "./turn.ts";

const YES = /^(y|yes)$/i;
const NO_OR_EMPTY = /^(n|no|)$/i;
/** How many characters of a tool's input the question shows. */
const LONGEST_INPUT = 2000;

const CANCELLED: acp.RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

function select(option: acp.PermissionOption | undefined): acp.RequestPermissionResponse | null {
  return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : null;
}

function refuse(options: readonly acp.PermissionOption[]): acp.RequestPermissionResponse {
  return select(options.find(({ kind }) => kind === "reject_once")) ?? CANCELLED;
}

/** Allows a request this once. Null if the agent offers no such choice. */
function allowOnce(options: readonly acp.PermissionOption[]): acp.RequestPermissionResponse | null {
  return select(options.find(({ kind }) => kind === "allow_once"));
}

/** Whether a tool call only reads files that, with links resolved, lie in these folders. */
function onlyReadsIn(folders: readonly string[], { kind, locations }: acp.ToolCallUpdate): boolean {
  if (kind !== "read" || !locations?.length) return false;
  return locations.every(({ path }) => {
    const target = isAbsolute(path) ? inspectPath(path) : null;
    return target && folders.some((folder) => isInside(folder, target.real));
  });
}

/** Reads an answer that is yes, no, or an option's number or label. Null if it is none of those. */
function parseAnswer(answer: string, options: readonly acp.PermissionOption[]): acp.RequestPermissionResponse | null {
  if (NO_OR_EMPTY.test(answer)) return refuse(options);
  if (YES.test(answer)) return allowOnce(options);
  return select(options[Number(answer) - 1] ?? options.find(({ name }) => name.toLowerCase() === answer.toLowerCase()));
}

/**
 * Puts an agent's request for permission to the user, and asks again until the answer is valid. If there is no
 * terminal to ask on, the request is refused. Once the user has stopped the turn, which aborts `signal`, it is
 * cancelled.
 */
async function askPermission(
  { toolCall, options }: acp.RequestPermissionRequest,
  label: string,
  user: User,
  signal?: AbortSignal,
): Promise<acp.RequestPermissionResponse> {
  if (signal?.aborted) return CANCELLED;
  const summary = `${label} asks to: ${oneLine(toolCall.title ?? "use a tool")}`;
  const input = JSON.stringify(toolCall.rawInput ?? {});
  const details = input === "{}" ? "" : `\n  ${oneLine(input, LONGEST_INPUT)}`;
  const choices = options.map(({ name }, index) => `${index + 1} ${oneLine(name)}`);
  const prompt = `${choices.join(", ")}? `;

  let answer = await user.ask(`${summary}${details}\n${prompt}`);
  while (answer !== null && !signal?.aborted) {
    const response = parseAnswer(answer, options);
    if (response) return response;
    answer = await user.ask(prompt);
  }
  if (signal?.aborted) return CANCELLED;
  explainFailure(`${summary}; refused, since there is no terminal to ask on`);
  user.onUnanswered?.();
  return refuse(options);
}

/** Answers one agent's requests for permission. */
export class PermissionRequests {
  /** The folders that the agent may read without asking, by session id. */
  readonly #readableFolders = new Map<string, readonly string[]>();
  readonly #cancelled = Promise.withResolvers<acp.RequestPermissionResponse>();
  #unanswered = 0;

  constructor(private readonly label: string, private readonly user: User) {}

  /** True while a request waits for its answer. */
  get isAsking(): boolean {
    return this.#unanswered > 0;
  }

  /** Sets the folders in which a session's requests to read are granted. */
  allowReading(sessionId: string, folders: readonly string[]): void {
    this.#readableFolders.set(sessionId, folders);
  }

  /** From now on no request waits for the user, because slash is exiting. */
  cancelAll(): void {
    this.#cancelled.resolve(CANCELLED);
  }

  async answer(request: acp.RequestPermissionRequest, turn?: Turn): Promise<acp.RequestPermissionResponse> {
    this.#unanswered++;
    try {
      // The library may deliver the tool call just after the request that is about it.
      await delay(0);
      const toolCall = turn?.updateToolCall(request.toolCall) ?? request.toolCall;
      const folders = this.#readableFolders.get(request.sessionId) ?? [];
      const isGranted = !turn?.signal?.aborted && onlyReadsIn(folders, toolCall);
      const granted = isGranted ? allowOnce(request.options) : null;
      if (granted) return granted;
      const answer = askPermission({ ...request, toolCall }, this.label, this.user, turn?.signal);
      return await Promise.race([answer, this.#cancelled.promise]);
    } finally {
      this.#unanswered--;
    }
  }
}
