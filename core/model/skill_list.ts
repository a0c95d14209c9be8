// Every request to a model carries a list of the skills that the model may pick. These types say how a host makes it.
import type { Asking } from "../base/questions.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { FoundDefinition } from "./place.ts";

/** A skill or a command that a host loads, under the name that this host gives to it. */
export interface LoadedSkill {
  readonly name: string;
  readonly entry: FoundDefinition;
}

/** What a model is told of one skill. */
export interface ListedSkill extends LoadedSkill {
  /** Null if the model gets the name alone. */
  readonly description: string | null;
  /** The skill's part of the list, with the host's markup. */
  readonly text: string;
  /** True if the user's settings ask for the name alone. */
  readonly isNameOnlyByChoice?: boolean;
}

/** A host's limit on its list, in characters. */
export interface Budget {
  readonly limit: number;
  /** What the list would take with every description whole. */
  readonly needed: number;
}

export interface SkillList {
  readonly listed: readonly ListedSkill[];
  readonly budget?: Budget;
  /** Why descriptions are left out or shortened, as a clause, and the step that brings them back if there is one. */
  readonly loss?: { readonly cause: string; readonly fix?: string };
}

/** How one host tells its model about skills. */
export interface SkillListRule {
  /** The release that the rule was seen on. */
  readonly seenOn: string;
  /** The rule, in a sentence or two. */
  readonly summary: string;
  /** The o200k tokens of the host's built-in skills, which are in the list too. */
  readonly builtInTokens: number;
  /** Makes the list from all that the host loads, commands included. */
  readonly list: (loaded: readonly LoadedSkill[], workspace: Workspace) => Asking<SkillList>;
  /** The step that takes a hand-placed skill out of the list, as a phrase in the imperative. */
  readonly turnOff: (skill: LoadedSkill) => string;
  /** The same for a whole plugin, if the host has a way. */
  readonly turnOffPlugin?: (name: string) => string;
  /** The step that keeps a skill from the model but not from the user, if the host has a way. */
  readonly keepForUser?: (skill: LoadedSkill) => string;
}
