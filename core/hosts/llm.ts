import { flag, systemFlag } from "../agents/program_arguments.ts";
import type { Target } from "../model/target.ts";

/** The `llm` command has no command files, so it is a target and no host. */
export const llm: Target = {
  id: "llm",
  takes: ["system"],
  hasNoTools: true,
  nameModel({ provider, id }) {
    // The plugin for Anthropic's models keeps the provider in their names.
    if (provider === "anthropic") return `${provider}/${id}`;
    return provider === "openai" || provider === "google" ? id : null;
  },
  headless: ({ model, system }, launchContext) => ({
    argv: [
      "llm",
      ...flag("-m", model),
      ...systemFlag("-s", "--sf", system, launchContext),
    ],
  }),
};
