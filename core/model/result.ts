import type { TrustScope } from "../base/source.ts";
import type { Routing } from "./routing.ts";

/** What every list and result says of a command. */
export interface Identity {
  readonly name: string;
  readonly host: string | null;
  readonly scope: TrustScope["kind"] | "builtin";
  readonly source: string | null;
  readonly description: string | null;
}

/** The key for where a delivery's agent is defined. `--json` leaves out a key that is a symbol. */
export const DEFINED_IN = Symbol("defined in");

/** The key for what an agent's own host must be given, since that host renders the agent's prompt itself. */
export const FOR_OWN_HOST = Symbol("for its own host");

/** The key for the part of a result that only an agent has a use for. */
export const FOR_AGENT = Symbol("for an agent");

/** What a command asks for on behalf of its agent. Trust has not been checked yet. */
export interface AgentNeeds {
  readonly trustScope: TrustScope;
  readonly allowedTools: readonly string[];
  readonly skillFolder: string | null;
  /** A variant that the command names without any model. */
  readonly variant: string | null;
}

/** One agent's share of an event. */
export interface Delivery {
  readonly [DEFINED_IN]: TrustScope;
  /** Null if the host no longer knows the agent. */
  readonly [FOR_OWN_HOST]: { readonly prompt: string; readonly hasOwnModel: boolean } | null;
  readonly agent: string;
  readonly model: string | null;
  readonly system: string | null;
  readonly prompt: string;
  readonly tools: readonly string[];
}

export type Outcome =
  | {
    readonly type: "prompt";
    readonly prompt: string;
    readonly event?: { readonly name: string; readonly value: string };
    readonly deliveries?: readonly Delivery[];
  }
  | { readonly type: "output"; readonly output: string; readonly success: boolean }
  | { readonly type: "handled" };

/** What a call gives. With its warnings, this is what `--json` prints. */
export type Result = Identity & Outcome & Routing & { readonly [FOR_AGENT]?: AgentNeeds };

export function textOf(outcome: Outcome): string {
  return outcome.type === "prompt" ? outcome.prompt : outcome.type === "output" ? outcome.output : "";
}
