import type { Asking } from "../base/questions.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Finding, RuleIdentity } from "./finding.ts";
import type { FoundDefinition } from "./place.ts";

/** What the real host does with its files, where that differs from what slash does. `check` and `convert` go by this. */
export interface NativeBehaviour {
  /** The keys that it knows. */
  readonly keys: readonly string[];
  /** The keys that it cannot do without. */
  readonly required?: readonly string[];
  /** Set if it drops a command for bad YAML: for any fault, or for any but a colon in a value. */
  readonly yaml?: "strict" | "forgives colons";
  readonly rejectsBom?: boolean;
  /** What it takes for a placeholder, wherever that stands. */
  readonly fills?: RegExp;
  /** Whether a backslash keeps it from filling one. */
  readonly hasEscape?: boolean;
  /** What it takes for a shell block. */
  readonly runs?: RegExp;
  /** How an argument reaches its shell blocks: pasted in as source, or as a word that the host quotes itself. */
  readonly shellArguments?: "pasted" | "quoted";
  /** The form that a model's name must have, as a pattern and in words. */
  readonly model?: { readonly pattern: RegExp; readonly form: string };
  /** The rules whose findings `check` gives. */
  readonly rules?: () => Asking<readonly RuleIdentity[]>;
  /** Lint rules that only this host has. `checked` is the commands being checked, and `all` is all of this host's. */
  readonly check?: (
    checked: readonly FoundDefinition[],
    all: readonly FoundDefinition[],
    workspace: Workspace,
  ) => Asking<Finding[]>;
}
