import type { Asking } from "../base/questions.ts";
import type { Fields } from "../formats/fields.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Finding, RuleIdentity } from "./finding.ts";
import type { FoundDefinition } from "./place.ts";

/** The faults in YAML that a host mends by putting a value in quotes before it gives up. */
export type YamlTolerance = "strict" | "forgives colons" | "forgives colons and brackets" | "forgives one-line values";

/** What the real host does with its files, where that differs from what slash does. `check` and `convert` go by this. */
export interface NativeBehaviour {
  /** Whether it takes skills as the Agent Skills format defines them, with no rules of its own for their names. */
  readonly followsSkillFormat?: boolean;
  /** Whether it drops a skill whose name is longer than that format allows. */
  readonly rejectsLongName?: boolean;
  /** Set if front matter with worse YAML than this may be lost, though the command is not known to be dropped. */
  readonly expectedYaml?: YamlTolerance;
  /** The keys that it passes over in silence if their value is a list or a map. */
  readonly scalarKeys?: readonly string[];
  /** Whether a command that names an agent needs no text of its own. */
  readonly agentStandsForBody?: boolean;
  /** The agent that runs a command which names none, so that naming it says nothing. */
  readonly defaultAgent?: string;
  /** The keys that it knows. */
  readonly keys: readonly string[];
  /** The keys that it cannot do without. */
  readonly required?: readonly string[];
  /** Set if it drops a command for bad YAML, other than what it forgives. */
  readonly yaml?: YamlTolerance;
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
  /** Lint rules that only this host has. `checked` is the commands being checked, and `all` is all of this host's. */
  readonly check?: (
    checked: readonly FoundDefinition[],
    all: readonly FoundDefinition[],
    workspace: Workspace,
  ) => Asking<Finding[]>;
  /** Loads the rules that its own `check` runs, so that they can be listed and explained. */
  readonly rules?: () => Asking<readonly RuleIdentity[]>;
  /** Loads the function that reads what a file's keys let its shell blocks run. That gives null if they do not say. */
  readonly blockPermissions?: () => Asking<(fields: Fields) => BlockPermissions | null>;
}

/** What a command's own keys let its shell blocks run. */
export interface BlockPermissions {
  /** The key that says so. */
  readonly key: string;
  /** Whether a simple command, given as its words, may run. */
  allows(words: readonly string[]): boolean;
  /** Whether a whole block is allowed as it is written, whatever commands it has. */
  allowsWhole(script: string): boolean;
  /** What to add to the key so that a simple command may run. */
  entryFor(words: readonly string[]): string;
}
