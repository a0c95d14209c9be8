import type { Rule } from "../rule.ts";
import { argumentsIn } from "../shared/template_queries.ts";

export const quotedArgument: Rule = {
  id: "quoted-argument",
  severity: "warning",
  doc: {
    summary: "an argument in quotes, in a host that quotes it again",
    why: "The host's quotes clash with those in the block, so the program gets a garbled value.",
    faulty: { ".gemini/commands/find.toml": "prompt = \"Explain !{git grep '{{args}}'}\"" },
    fixed: { ".gemini/commands/find.toml": 'prompt = "Explain !{git grep {{args}}}"' },
  },
  checkBlock({ host: { title, native }, template, block }) {
    if (native.shellArguments === "pasted") return [];
    const quoted = argumentsIn(block).find(({ quoting }) => quoting !== "word" && quoting !== "words");
    if (!quoted) return [];
    return [{
      at: template.locate(quoted.placeholder),
      message: `${title} quotes ${quoted.placeholder.raw} itself, so here its quotes become part of the value`,
      fix: "let it stand outside any quotes",
    }];
  },
};
