import type { Rule } from "../rule.ts";

export const unreadable: Rule = {
  id: "unreadable",
  severity: "error",
  doc: {
    summary: "a file, folder or template that cannot be read; an unknown Handlebars variable",
    why: "The command cannot run at all, and a broken configuration file may take other commands with it.",
    faulty: { ".gemini/commands/review.toml": 'prompt = "Review !{git diff"\n' },
    fixed: { ".gemini/commands/review.toml": 'prompt = "Review !{git diff}"\n' },
  },
  explainFailure(failure, at) {
    return { at, message: failure.reason, fix: "mend this; until then the command cannot run" };
  },
};
