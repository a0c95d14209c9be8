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

/** The key for where a delivery's agent is defined. It is a symbol so that `--json` leaves it out. */
export const DEFINED_IN = Symbol("defined in");

/** One agent's share of an event. */
export interface Delivery {
  readonly [DEFINED_IN]: TrustScope;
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
export type Result = Identity & Outcome & Routing;

export function textOf(outcome: Outcome): string {
  return outcome.type === "prompt" ? outcome.prompt : outcome.type === "output" ? outcome.output : "";
}
