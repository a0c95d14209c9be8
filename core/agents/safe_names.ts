import { oneLine } from "../base/text.ts";
import type { Overrides } from "../model/routing.ts";
import type { Briefing } from "../model/target.ts";
import { fitsArgument, looksLikeOption } from "./program_arguments.ts";

/** The values of a job that a command file can supply, other than its texts. */
interface Names extends Pick<Briefing, "agent" | "model"> {
  readonly name: string;
  readonly tools: readonly string[];
}

/** Why a program might take a value for more than a name. Null where it is safe to pass. */
function objectionTo(value: string, active?: RegExp): string | null {
  if (looksLikeOption(value)) return "it could be taken for an option";
  if (!fitsArgument(value)) return "it cannot be passed to a program";
  if (active?.test(value)) return "it would read a file or a variable";
  return null;
}

/** Leaves out, with a warning, each value that is not safe to pass. What the user named outright goes through. */
export function safeNames(
  { name, agent, model, tools }: Names,
  overrides: Overrides,
  activeInAgent: RegExp | undefined,
  warn: (message: string) => void,
): Names {
  function safe(what: string, value: string | null, active?: RegExp): string | null {
    const objection = value && objectionTo(value, active);
    if (!objection) return value;
    warn(`the ${what} "${oneLine(value, 80)}" is left out, since ${objection}`);
    return null;
  }

  function safeModel(whole: string): string | null {
    const [id = "", ...variants] = whole.split("#");
    if (safe("model", id) === null) return null;
    return [id, ...variants.filter((variant) => safe("variant", variant))].join("#");
  }

  return {
    name: safe("command's name", name) ?? "",
    agent: agent === overrides.agent ? agent : safe("agent", agent, activeInAgent),
    model: !model || model === overrides.model ? model : safeModel(model),
    tools: tools.filter((tool) => safe("tool", tool)),
  };
}
