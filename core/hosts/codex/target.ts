import { flag, splitVariant } from "../../agents/program_arguments.ts";
import type { Target } from "../../model/target.ts";

export const codexTarget: Target = {
  id: "codex",
  providers: ["openai"],
  efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  headless: (request) => {
    const { id, variant = request.variant } = splitVariant(request.model);
    const effort = variant && `model_reasoning_effort=${variant}`;
    return { argv: ["codex", "exec", ...flag("--model", id), ...flag("-c", effort), "-"] };
  },
  // A folder that came with a session would be one that it may write to.
  readsFolders: "any",
  acp: () => ({ argv: ["codex-acp"] }),
};
