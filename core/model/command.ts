import { asFailure, type Failure } from "../base/failure.ts";
import type { LocatedText } from "../base/located_text.ts";
import type { Asking } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";
import type { Fields } from "../formats/fields.ts";
import type { Markdown } from "../formats/front_matter.ts";
import type { Partials } from "../template/handlebars/compile.ts";
import type { Template } from "../template/template.ts";

/** What a list needs to know of a command. The template is not parsed until the command is opened. */
export interface Definition {
  readonly name: string;
  /** Further names that the command answers to. */
  readonly aliases?: readonly string[];
  /** A name that the command answers to only if no command file of any host has that name. */
  readonly spareName?: string | null;
  readonly description: string | null;
  /** The template as written, for a list to show. */
  readonly text?: string;
  /** What the author says of the arguments, such as `<file> [focus]`. */
  readonly hint: string | null;
  /** True if the host keeps the command out of the menu. A hidden command can still be called. */
  readonly hidden?: boolean;
  readonly isSkill?: boolean;
  /** True if the agent itself put the file there. */
  readonly isBuiltIn?: boolean;
  /** Why the command cannot run, where that is known before the command is opened. */
  readonly failure?: Failure;
  /** The keys as written, and the front matter, for `check` and `convert`. */
  readonly fields?: Fields;
  readonly header?: Markdown["header"];
  /** Parses the template, with any further file that the template is made of. */
  readonly open: () => Asking<Command>;
}

/** A command that has been opened, and can be planned. */
export interface Command {
  readonly template: Template;
  readonly agent?: string | null;
  readonly model?: string | null;
  /** The variant of the agent's model, where the command names no model. */
  readonly variant?: string | null;
  /** Set where the description is only known once the command is opened. */
  readonly description?: string | null;
  readonly subtask?: boolean | null;
  /** The tools that the command lets an agent use without asking, such as `Bash(git commit:*)`. */
  readonly allowedTools?: readonly string[];
  /** Set for a skill, whose prompt may send the agent to the other files in this folder. */
  readonly skillFolder?: string;
  /** True if the template may be empty, because an agent that gets the command has a prompt of its own. */
  readonly mayBeEmpty?: boolean;
  /** Set where the expanded template is the value of an event. Finds the agents that get that event. */
  readonly subscribers?: () => Asking<readonly Subscriber[]>;
}

/** What routing needs to know of an agent that a command names. */
export interface AgentDefinition {
  readonly model: string | null;
  readonly isSubagent: boolean;
  /** The file that defines the agent. Null for an agent that is built into the host. */
  readonly source: string | null;
}

/** An agent that gets a command as an event, and makes prompts of the event with Handlebars. */
export interface Subscriber {
  readonly agent: string;
  /** The trust scope of the file that defines the agent. */
  readonly trustScope: TrustScope;
  /** True if today's release of the host still reads the file that defines the agent. */
  readonly isKnownToHost: boolean;
  /** True if the model comes from the agent's own definition. */
  readonly hasOwnModel: boolean;
  readonly model: string | null;
  readonly tools: readonly string[];
  readonly prompt: LocatedText | null;
  readonly system: LocatedText | null;
  /** What the agent's templates see, besides the event. */
  readonly variables: Readonly<Record<string, unknown>>;
  readonly partials: Partials;
}

/**
 * The spelling in which names are compared. `git/commit` and `git:commit` are one name, and so are the
 * Unicode forms of `café`.
 */
export function nameKey(name: string): string {
  return name.normalize().replaceAll(":", "/");
}

/** A command that keeps its name, so that a call reports the fault and never falls through to another command. */
export function brokenDefinition(name: string, failure: Failure): Definition {
  const open = (): never => {
    throw failure;
  };
  return { name, description: null, hint: null, failure, open };
}

/** Calls `define`, and makes a broken command of its failure. A fault in one definition then costs that command alone. */
export function defineOrBreak(name: string, define: () => Definition): Definition {
  try {
    return define();
  } catch (error) {
    return brokenDefinition(name, asFailure(error));
  }
}
