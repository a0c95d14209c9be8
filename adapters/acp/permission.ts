import type { PermissionOption, RequestPermissionRequest, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import { oneLine } from "../../core/base/text.ts";
import { note } from "../terminal/output.ts";
import type { User } from "../terminal/reporter.ts";

const YES = /^(y|yes)$/i;
const NO_OR_EMPTY = /^(n|no|)$/i;
/** How many characters of a tool's input the question shows. */
const LONGEST_INPUT = 2000;

export const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

function select(option: PermissionOption): RequestPermissionResponse {
  return { outcome: { outcome: "selected", optionId: option.optionId } };
}

function refuse(options: readonly PermissionOption[]): RequestPermissionResponse {
  const rejection = options.find(({ kind }) => kind === "reject_once");
  return rejection ? select(rejection) : CANCELLED;
}

/** Allows a request this once. Null if the agent offers no such choice. */
export function allowOnce({ options }: RequestPermissionRequest): RequestPermissionResponse | null {
  const option = options.find(({ kind }) => kind === "allow_once");
  return option ? select(option) : null;
}

/** Reads an answer that is yes, no, or an option's number or label. Null if it is none of those. */
function parseAnswer(answer: string, options: readonly PermissionOption[]): RequestPermissionResponse | null {
  if (NO_OR_EMPTY.test(answer)) return refuse(options);
  const option = YES.test(answer)
    ? options.find(({ kind }) => kind === "allow_once")
    : options[Number(answer) - 1] ?? options.find(({ name }) => name.toLowerCase() === answer.toLowerCase());
  return option ? select(option) : null;
}

/**
 * Puts an agent's request for permission to the user, and asks again until the answer is valid. If there is no
 * terminal to ask on, the request is refused. Once the user has stopped the turn, which aborts `signal`, it is
 * cancelled.
 */
export async function askPermission(
  { toolCall, options }: RequestPermissionRequest,
  label: string,
  user: User,
  signal?: AbortSignal,
): Promise<RequestPermissionResponse> {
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
  note(`${summary}; refused, since there is no terminal to ask on`);
  user.onUnanswered?.();
  return refuse(options);
}
