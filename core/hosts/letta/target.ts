import { flag } from "../../agents/program_arguments.ts";
import type { Target } from "../../model/target.ts";

export const lettaTarget: Target = {
  id: "letta",
  takesAgent: true,
  headless: ({ agent, model }) => ({ argv: ["letta", "-p", ...flag("--agent", agent), ...flag("--model", model)] }),
};
