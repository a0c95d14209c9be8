import { type Owner, ownHost } from "../registry.ts";
import { asText, textOfContent } from "../values.ts";

/** slash is one session with no messages. */
export const SESSION_ID = "ses_slash";

export function callIds({ registry }: Owner): { sessionID: string; messageID: string; agent: string; id: string } {
  return {
    sessionID: SESSION_ID,
    messageID: "msg_slash",
    agent: registry.surroundings.agent ?? "build",
    id: `call_${crypto.randomUUID()}`,
  };
}

/** Runs every plugin's hook of one name, in order. They answer by changing their values, or by throwing. */
export async function runHooks(owner: Owner, name: string, ...values: unknown[]): Promise<void> {
  for (const { value: hook } of ownHost(owner).hooks.all(name)) await hook(...values);
}

export function toolName(written: string): string {
  return written.replace(/[^\w-]/g, "_");
}

/** What a tool returns, in the shape of v2. */
export type Returned = Record<string, unknown>;

/** Runs a tool between the hooks of both versions, so that a guard covers every tool whichever it was written for. */
export async function runGuarded(
  owner: Owner,
  tool: string,
  input: unknown,
  execute: (input: unknown, ids: ReturnType<typeof callIds>) => Promise<Returned>,
): Promise<Returned> {
  const ids = callIds(owner);
  const [call, before] = [{ tool, sessionID: ids.sessionID, callID: ids.id }, { args: input }];
  await runHooks(owner, "tool.execute.before", call, before);
  const event = { ...ids, tool, input: before.args };
  await runHooks(owner, "execute.before", event);

  const after: Record<string, unknown> = await execute(event.input, ids).then(
    (result) => ({ ...event, status: "completed", result }),
    (error) => ({ ...event, status: "error", error }),
  );
  await runHooks(owner, "execute.after", after);
  if (after.status === "error") throw after.error;
  const result: Returned = Object(after.result);
  const shown = {
    title: "",
    output: textOfContent(result.content) ?? (result.output === undefined ? undefined : asText(result.output)),
    metadata: result.metadata ?? {},
  };
  const unchanged = shown.output;
  await runHooks(owner, "tool.execute.after", { ...call, args: event.input }, shown);
  return shown.output === unchanged ? result : { ...result, content: shown.output };
}
