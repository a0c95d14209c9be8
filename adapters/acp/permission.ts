import type { PermissionOption, RequestPermissionRequest, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import { oneLine } from "../../core/base/text.ts";
import { note } from "../terminal/output.ts";
import type { User } from "../terminal/reporter.ts";

/** The option that an answer names by its number or its label, or as yes or no. An empty answer is no. */
function optionNamed(answer: string, options: readonly PermissionOption[]): PermissionOption | null | undefined {
  const ofKind = (wanted: string) => options.find(({ kind }) => kind === wanted);
  if (/^(?:no?)?$/i.test(answer)) return ofKind("reject_once") ?? null;
  if (/^y(?:es)?$/i.test(answer)) return ofKind("allow_once");
  return options[Number(answer) - 1] ?? options.find(({ name }) => name.toLowerCase() === answer.toLowerCase());
}

/** With no one to ask, the request is refused. */
export async function askPermission(
  { toolCall, options }: RequestPermissionRequest,
  label: string,
  context: User,
): Promise<RequestPermissionResponse> {
  const wants = `${label} asks to: ${oneLine(toolCall.title ?? "use a tool")}`;
  const input = JSON.stringify(toolCall.rawInput ?? {});
  const choices = `${options.map(({ name }, index) => `${index + 1} ${oneLine(name)}`).join(", ")}? `;
  let question = `${wants}${input === "{}" ? "" : `\n  ${oneLine(input, 2000)}`}\n${choices}`;
  for (;; question = choices) {
    const answer = await context.ask(question);
    if (answer === null) note(`${wants}; refused, since there is no terminal to ask on`);
    const chosen = optionNamed(answer ?? "", options);
    if (chosen === undefined) continue;
    return { outcome: chosen ? { outcome: "selected", optionId: chosen.optionId } : { outcome: "cancelled" } };
  }
}
