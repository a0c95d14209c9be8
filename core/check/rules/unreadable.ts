import type { Rule } from "../rule.ts";

/**
 * Finds a file or template that does not parse, and any other fault that stops slash from reading a command, such as an
 * unknown Handlebars variable.
 *
 * The command cannot run at all, and a broken configuration file may take other commands with it.
 */
export const unreadable: Rule = {
  id: "unreadable",
  severity: "error",
  explainFailure(failure, at) {
    return { at, message: failure.reason, fix: "mend this; until then the command cannot run" };
  },
};
