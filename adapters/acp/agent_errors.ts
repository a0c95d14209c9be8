import { type AuthMethod, RequestError } from "@agentclientprotocol/sdk";
import { messageOf } from "../../core/base/failure.ts";
import { isRecord } from "../../core/base/is_record.ts";
import { oneLine } from "../../core/base/text.ts";

const AUTHENTICATION_REQUIRED = -32000;

/** The further explanation, in brackets, that agents put in the `data` of a JSON-RPC error. */
function detailOf(error: unknown): string {
  if (!isRecord(error) || !isRecord(error.data)) return "";
  const detail = error.data.details ?? error.data.message;
  return detail ? ` (${detail})` : "";
}

function describeAuthMethod({ name, description }: AuthMethod): string {
  return oneLine(description ? `${name}: ${description}` : name);
}

/** Words an agent's error. If the agent wants the user to log in, the ways that it offers are listed. */
export function describeAgentError(error: unknown, authMethods: readonly AuthMethod[]): string {
  const message = messageOf(error) + detailOf(error);
  const needsLogin = error instanceof RequestError && error.code === AUTHENTICATION_REQUIRED;
  if (!needsLogin || !authMethods.length) return message;
  const ways = authMethods.map((method) => `  ${describeAuthMethod(method)}`);
  return [message, "Log in with the agent's own program, in one of these ways:", ...ways].join("\n");
}
