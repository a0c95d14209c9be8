import { EXIT, Failure } from "./failure.ts";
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

export type Report =
  | { readonly kind: "warning"; readonly message: string }
  | {
    readonly kind: "failure";
    readonly message: string;
    readonly status: number;
    readonly isFatal: boolean;
    /** Whether the shell tests its status, if that is known. */
    readonly isTested?: boolean;
  };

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
 * The inner failure that fails the whole run, if there is one. Where the shell does not say whether it tests the call,
 * as in a script of the block's own, the block's status tells.
 */
export function unhandledFailure(
  { command: { raw } }: Block,
  status: number,
  reports: readonly Report[],
): Failure | null {
  for (const report of reports) {
    if (report.kind !== "failure") continue;
    if (report.isFatal) return new Runaway(report.message);
    const readsStatus = status !== report.status && /\$\?|PIPESTATUS/.test(raw);
    const isUnhandled = report.isTested === undefined ? status === report.status : !report.isTested && !readsStatus;
    if (isUnhandled) {
      return new InnerFailure(
        report.message,
        undefined,
        report.status === EXIT.needsTrust ? report.status : EXIT.failed,
      );
    }
  }
  return null;
}

/** A failure from an inner call, whose message names the chain already. */
export class InnerFailure extends Failure {}
