import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";

/** The calls that led to one, outermost first. Two calls with one id are the same call. */
export type CallChain = readonly { readonly name: string; readonly id: string }[];

/** What a call in a shell block is told by the call that runs the block, all in one variable. */
export interface ParentCall {
  readonly chain: CallChain;
  /** The projects that `--trust` was given for. */
  readonly trusted: readonly string[];
  /** The file to append reports to, since this call's stderr would become prompt text. */
  readonly reportFile: string;
}

/** A failure that no block can handle: a cycle, or nesting past the limit. */
export class RunawayFailure extends Failure {}

const FNV_OFFSET_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** Hashes a text with FNV-1a, to keep the chain short whatever the arguments are. */
function digest(text: string): string {
  let hash = FNV_OFFSET_BASIS;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return `${text.length}:${hash >>> 0}`;
}

/** The names in a chain, and any further ones, as in `/review → /diff`. */
export function describeChain(chain: CallChain, ...further: string[]): string {
  return [...chain.map(({ name }) => name), ...further].map((name) => `/${name}`).join(" → ");
}

/** Adds a call to the chain. `identity` is what makes two calls the same: the file, the folder and the arguments. */
export function extendChain(chain: CallChain, name: string, identity: readonly unknown[]): CallChain {
  const id = digest(JSON.stringify([name, identity]));
  if (chain.some((call) => call.id === id)) {
    throw new RunawayFailure(`commands call each other in a cycle: ${describeChain(chain, name)}`);
  }
  if (chain.length >= LIMITS.nesting) {
    throw new RunawayFailure(
      `over the limit of ${LIMITS.nesting} levels of slash calling slash: ${describeChain(chain, name)}`,
    );
  }
  return [...chain, { name, id }];
}
