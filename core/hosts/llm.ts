import { flag, systemFlag } from "../agents/program_arguments.ts";
import type { Target } from "../model/target.ts";

/** The `llm` command has no command files, so it is a target and no host. */
export const llm: Target = {
  id: "llm",
  providers: ["openai", "anthropic", "google"],
  prefixedProviders: ["anthropic"],
  takesSystem: true,
  headless: ({ model, system }, { systemFile }) => ({
    argv: [
      "llm",
      ...flag("-m", model),
      ...systemFlag("-s", "--sf", system, systemFile),
    ],
  }),
};
