import { oneLine } from "../base/text.ts";
import type { Overrides } from "../model/routing.ts";
import type { AgentRequest, Target } from "../model/target.ts";
import { fitsArgument, looksLikeOption } from "./program_arguments.ts";

/** The values of a job that a command file can supply, other than its prompts. */
interface Names extends Pick<AgentRequest, "agent" | "model" | "allowedTools"> {
  readonly name: string;
  readonly tools: readonly string[];
}

/** How many characters of a value a warning quotes. */
const LONGEST_QUOTE = 80;

/** Why a program might take a value for more than a name. Null if the value is safe to pass. */
function dangerOf(value: string, isMisread: boolean): string | null {
  if (looksLikeOption(value)) return "it could be taken for an option";
  if (!fitsArgument(value)) return "it cannot be passed to a program";
  if (isMisread) return "it would read a file or a variable";
  return null;
}

/** Leaves out, with a warning, each value that is not safe to pass to a program. What the user named is kept. */
export function safeNames(
  { name, agent, model, tools, allowedTools }: Names,
  overrides: Overrides,
  target: Target | null,
  warn: (message: string) => void,
): Names {
  function ifSafe(what: string, value: string | null, isMisread = false): string | null {
    if (!value) return value;
    const danger = dangerOf(value, isMisread);
    if (!danger) return value;
    warn(`the ${what} "${oneLine(value, LONGEST_QUOTE)}" is left out, since ${danger}`);
    return null;
  }

  /** A target may pass the two parts of `model#variant` as separate arguments, so each is checked. */
  function safeModel(modelAndVariant: string): string | null {
    const [id = "", ...variants] = modelAndVariant.split("#");
    if (ifSafe("model", id) === null) return null;
    const safeVariants = variants.filter((variant) => ifSafe("variant", variant));
    return [id, ...safeVariants].join("#");
  }

  return {
    name: ifSafe("command's name", name) ?? "",
    agent: agent === overrides.agent ? agent : ifSafe("agent", agent, target?.misreads?.("agent", agent ?? "")),
    model: !model || model === overrides.model ? model : safeModel(model),
    tools: tools.filter((tool) => ifSafe("tool", tool)),
    allowedTools: allowedTools.filter((tool) => ifSafe("allowed tool", tool)),
  };
}
