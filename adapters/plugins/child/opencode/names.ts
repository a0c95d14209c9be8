import type { Owner } from "../registry.ts";

/** To a plugin, slash is one session. */
export const SESSION_ID = "ses_slash";

/** The ids by which OpenCode tells a tool or a hook which call it is part of. */
export interface CallIds {
  readonly sessionID: string;
  readonly messageID: string;
  readonly agent: string;
  readonly id: string;
}

export function newCallIds(owner: Owner): CallIds {
  return {
    sessionID: SESSION_ID,
    messageID: "msg_slash",
    agent: owner.registry.environment.agent ?? "build",
    id: `call_${crypto.randomUUID()}`,
  };
}

/** The two parts of `--model provider/id`. Both are empty if no model was named. */
export function modelOf(owner: Owner): { providerID: string; modelID: string } {
  const [providerID = "", ...rest] = (owner.registry.environment.model ?? "").split("/");
  return { providerID, modelID: rest.join("/") };
}

/** Replaces each character that a tool's name may not have with `_`. */
export function toToolName(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}
