import { oneLine } from "../../core/base/text.ts";
import { needsConversation } from "../../core/catalog/built_ins.ts";
import { splitTypedLine } from "../../core/catalog/find_command.ts";
import { isCallable, isListed } from "../../core/catalog/rows.ts";
import { type Context, withoutQuestions, withoutWarnings } from "../pipeline/context.ts";
import { listCommands } from "../pipeline/list_commands.ts";
import { resolveCommand } from "../pipeline/resolve_command.ts";

/** The chat's own commands, with their descriptions. They take precedence over any others of the same names. */
export const CHAT_COMMANDS: ReadonlyMap<string, string> = new Map([
  ["reload", "Load the mods and plugins again"],
  ["exit", "End the chat"],
]);

const HELP_NAME_WIDTH = 14;

/** A context for looking a command up ahead of time. It shows no warning and asks no question. */
export function forLookingAhead(context: Context): Context {
  return withoutQuestions(withoutWarnings(context));
}

/** Whether `/help` lists the commands. A command file overrides it, even one that is broken. */
export async function isHelpBuiltIn(context: Context): Promise<boolean> {
  const resolved = await resolveCommand(splitTypedLine("/help"), forLookingAhead(context)).catch(() => null);
  return resolved?.kind === "built-in";
}

/** The commands that a chat offers, for `/help` and for completion. */
export class CommandList {
  /** The description of each command that `/help` lists, by name. */
  #descriptions = CHAT_COMMANDS;

  /** `agentCommands` are the names that the agent offers itself. The agent may add to them later. */
  constructor(private readonly agentCommands: ReadonlySet<string>) {}

  /** Finds the commands afresh, which also activates the mods. */
  async load(context: Context): Promise<void> {
    const descriptions = new Map<string, string>();
    for (const row of await listCommands(context)) {
      const worksWithAgent = !needsConversation(row.name) || this.agentCommands.has(row.name);
      if (isListed(row) || (isCallable(row) && worksWithAgent)) {
        descriptions.set(oneLine(row.name), oneLine(row.description ?? ""));
      }
    }
    this.#descriptions = new Map([...descriptions, ...CHAT_COMMANDS]);
  }

  helpText(): string {
    const lines = Array.from(this.#descriptions, ([name, description]) => {
      return `/${name.padEnd(HELP_NAME_WIDTH)} ${description}`.trimEnd();
    });
    return lines.join("\n");
  }

  /** The completions of a partly typed line. */
  complete(line: string): string[] {
    if (!line) return [];
    const names = new Set([...this.#descriptions.keys(), ...this.agentCommands]);
    const completions = Array.from(names, (name) => `/${oneLine(name)} `);
    return completions.filter((completion) => completion.startsWith(line)).sort();
  }
}
