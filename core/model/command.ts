import { asFailure, type Failure } from "../base/failure.ts";
import type { LocatedText } from "../base/located_text.ts";
import type { Asking } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";
import type { Fields } from "../formats/fields.ts";
import type { Markdown } from "../formats/front_matter.ts";
import type { Partials } from "../template/handlebars/compile.ts";
import type { Template } from "../template/template.ts";

/** A command as far as a list needs it. */
export interface Definition {
  readonly name: string;
  /** A second name that it answers to. */
  readonly alias?: string | null;
  readonly description: string | null;
  readonly hint: string | null;
  readonly hidden?: boolean;
  /** Why it cannot run, where that is known without opening it. */
  readonly failure?: Failure;
  /** Its keys as written, and its front matter, for `check` and `convert`. */
  readonly fields?: Fields;
  readonly header?: Markdown["header"];
  /** Parses the template, with any further file that it is made of. */
  readonly open: () => Asking<Command>;
}

export interface Command {
  readonly template: Template;
  readonly agent?: string | null;
  readonly model?: string | null;
  /** Goes with the model of its agent, where it has no model of its own. */
  readonly variant?: string | null;
  /** Set where the description is only known once the command is opened. */
  readonly description?: string | null;
  readonly subtask?: boolean | null;
  /** Where the expanded template is the value of an event: who gets it. */
  readonly subscribers?: () => Asking<readonly Subscriber[]>;
}

/** What routing needs of an agent's definition. */
export interface AgentDefinition {
  readonly model: string | null;
  readonly isSubagent: boolean;
  /** The file that defines it; null for a built-in. */
  readonly source: string | null;
}

export interface Subscriber {
  readonly trustScope: TrustScope;
  readonly agent: string;
  readonly model: string | null;
  readonly tools: readonly string[];
  readonly prompt: LocatedText | null;
  readonly system: LocatedText | null;
  /** What its templates see, besides the event. */
  readonly variables: Readonly<Record<string, unknown>>;
  readonly partials: Partials;
}

/** `git/commit` and `git:commit` are one name. */
export function nameKey(name: string): string {
  return name.replaceAll(":", "/");
}

export function broken(name: string, failure: Failure): Definition {
  const open = (): never => {
    throw failure;
  };
  return { name, description: null, hint: null, failure, open };
}

/** A fault in one definition costs that command alone. */
export function defineOrBreak(name: string, define: () => Definition): Definition {
  try {
    return define();
  } catch (error) {
    return broken(name, asFailure(error));
  }
}
