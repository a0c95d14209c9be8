import type { Fields } from "../formats/fields.ts";
import type { Violation } from "./finding.ts";

/** The faults in YAML that a host mends by putting a value in quotes before it gives up. */
export type YamlTolerance = "strict" | "forgives colons" | "forgives colons and brackets" | "forgives one-line values";

/** What the real host does with its files, where that differs from what slash does. `check` and `convert` go by this. */
export interface NativeBehaviour {
  /** The keys that the host knows. */
  readonly keys: readonly string[];
  /** The keys without which the host drops the file. */
  readonly required?: readonly string[];
  /** True if the host takes skills as the Agent Skills format defines them, with no rules of its own for their names. */
  readonly followsSkillFormat?: boolean;
  /** Set if the host drops a file for bad YAML, other than the faults that this tolerance covers. */
  readonly yaml?: YamlTolerance;
  /** Set if front matter with worse YAML than this may be lost, though the command is not known to be dropped. */
  readonly expectedYaml?: YamlTolerance;
  /** Finds any other fault for which the host drops a file that slash reads. */
  readonly rejects?: (fields: Fields) => Violation | null;
  /** The text that the host takes for a placeholder, wherever that text stands. */
  readonly fills?: RegExp;
  /** The text that the host takes for a shell block. */
  readonly runs?: RegExp;
  /** How an argument reaches a shell block: pasted in as source, or as a word that the host quotes itself. */
  readonly shellArguments?: "pasted" | "quoted";
  /** The form that a model's name must have, as a pattern and in words. */
  readonly model?: { readonly pattern: RegExp; readonly form: string };
}
