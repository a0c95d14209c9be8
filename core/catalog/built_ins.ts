import type { Identity } from "../model/result.ts";

/** The commands that are always there. A command file may override them; code may not. */
export const BUILT_INS: ReadonlyMap<string, string> = new Map([
  ["help", "List the commands"],
  ["init", "Ask for an AGENTS.md that describes this project"],
  ["undo", "Undo the agent's last turn"],
  ["redo", "Redo the turn that was undone"],
  ["share", "Share the agent's conversation"],
]);

export function needsConversation(name: string): boolean {
  return BUILT_INS.has(name) && name !== "help" && name !== "init";
}

export const INIT_PROMPT =
  `Study this project, then write an AGENTS.md at its root for the coding agents that will work on it.

Say how to build, lint and test it, and how to run one test alone. Describe its layout, and the conventions that its code follows but no tool enforces. Leave out what any competent programmer would do anyway, and keep it under 150 lines.

If there is an AGENTS.md already, or rules written for another agent, keep what is still true in them.`;

export function identityOfBuiltIn(name: string): Identity {
  return { name, host: null, scope: "builtin", source: null, description: BUILT_INS.get(name) ?? null };
}
