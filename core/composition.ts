import { Failure } from "./failure.ts";
import { LIMITS } from "./limits.ts";
import type { Block } from "./template/template.ts";

/** What a call in a shell block is told by the call that runs the block. It travels in one variable. */
export interface Outer {
  /** The calls that led here, outermost first. */
  readonly chain: readonly { readonly name: string; readonly id: string }[];
  /** The projects that `--trust` was given for. */
  readonly trusted: readonly string[];
  /** The file to append reports to, since this call's stderr would become prompt text. */
  readonly reportFile: string;
}

export const OUTER_VARIABLE = "SLASH_OUTER";

export type Report =
  | { readonly kind: "warning"; readonly message: string }
  | { readonly kind: "failure"; readonly message: string; readonly status: number; readonly isFatal: boolean };

/** A failure that no block can handle: a cycle, or nesting past the limit. */
export class Runaway extends Failure {}

/** FNV-1a, to keep the chain short whatever the arguments are. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${hash >>> 0}`;
}

export function describeChain(chain: Outer["chain"], ...further: string[]): string {
  return [...chain.map(({ name }) => name), ...further].map((name) => `/${name}`).join(" → ");
}

/** Adds a call to the chain. `identity` is what makes two calls the same: the file, the folder and the arguments. */
export function extendChain(chain: Outer["chain"], name: string, identity: readonly unknown[]): Outer["chain"] {
  const id = digest(JSON.stringify([name, identity]));
  if (chain.some((call) => call.id === id)) {
    throw new Runaway(`commands call each other in a cycle: ${describeChain(chain, name)}`);
  }
  if (chain.length >= LIMITS.nesting) {
    throw new Runaway(
      `over the limit of ${LIMITS.nesting} levels of slash calling slash: ${describeChain(chain, name)}`,
    );
  }
  return [...chain, { name, id }];
}

/**
 * The inner failure that fails the whole run, if there is one. A block that calls `slash` and has no means to handle a
 * failure has not handled it, even if a later command hides the status: `slash a | head`, `slash a; echo done`.
 */
export function unhandledFailure(block: Block, status: number, reports: readonly Report[]): Failure | null {
  const { raw } = block.command;
  const cannotHandle = /(?:^|[\s;&|(`/])slash\s/.test(raw) &&
    !/\|\||\$\?|PIPESTATUS|(?:^|[\s;(])(?:if|while|until)\s/.test(raw);
  for (const report of reports) {
    if (report.kind !== "failure") continue;
    if (report.isFatal) return new Runaway(report.message);
    if (cannotHandle || report.status === status) {
      return new InnerFailure(report.message, undefined, report.status === 3 ? 3 : 1);
    }
  }
  return null;
}

/** A failure from an inner call, whose message names the chain already. */
export class InnerFailure extends Failure {}
