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

/** The agent that tools are told is calling them. */
export function agentOf(owner: Owner): string {
  return owner.registry.environment.agent ?? "build";
}

export function newCallIds(owner: Owner): CallIds {
  return {
    sessionID: SESSION_ID,
    messageID: "msg_slash",
    agent: agentOf(owner),
    id: `call_${crypto.randomUUID()}`,
  };
}

interface ModelIds {
  readonly providerID: string;
  readonly modelID: string;
}

/** The two parts of `provider/id`. */
export function splitModel(model: string): ModelIds {
  const [providerID = "", ...rest] = model.split("/");
  return { providerID, modelID: rest.join("/") };
}

/** The two parts of `--model`. Both are empty if no model was named. */
export function modelOf(owner: Owner): ModelIds {
  return splitModel(owner.registry.environment.model ?? "");
}

/** `provider/id#variant` in the form in which version 2 has a model. */
export function toModelRef(model: string): object {
  const [name = "", variant] = model.split("#");
  const { providerID, modelID } = splitModel(name);
  return { id: modelID, providerID, ...variant && { variant } };
}

/** Replaces each character that a tool's name may not have with `_`. */
export function toToolName(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}
