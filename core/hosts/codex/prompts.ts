// Reads Codex's custom prompts.
import type { Reader } from "../../model/place.ts";
import { ALL_ARGUMENTS, type Syntax } from "../../template/syntax.ts";
import { hintOf, markdownReader } from "../shared/markdown_command.ts";

// `$$` is matched so that what follows it is no placeholder, and `\$NAME` so that it loses its backslash.
const POSITIONAL: Syntax = {
  placeholders: /\$\$|\$ARGUMENTS|(?<=\\)\$[A-Z]/g,
  hasNames: true,
  meaning: ([raw]) => raw === "$$" ? null : ALL_ARGUMENTS,
  digits: { first: 1 },
};

const NAME = /\$\$|\$(?!ARGUMENTS\b)([A-Z][A-Z\d_]*)/g;

function hasNames(body: string): boolean {
  return [...body.matchAll(NAME)].some(({ 1: name, index }) => name && body[index - 1] !== "\\");
}

/** A name is required unless the hint has it in square brackets, as `LEVEL` is in `SRC=<file> [LEVEL=<short|long>]`. */
function namedSyntax(hint: string): Syntax {
  const bracketed = hint.match(/(?<!=)\[[^\]]*\]?/g) ?? [];
  const optional = new Set(bracketed.flatMap((text) => text.match(/[A-Z][A-Z\d_]*/g) ?? []));
  return {
    hasNames: true,
    namedOnly: true,
    placeholders: NAME,
    meaning: ([, name]) => name ? { slot: { kind: "named", name }, unfilled: optional.has(name) ? "" : null } : null,
  };
}

export const readPrompt: Reader = markdownReader({
  keys: ["argument_hint"],
  dropsJunk: true,
  isVerbatim: true,
  define: ({ fields: { values }, body }) => {
    const hint = hintOf(values.argument_hint) ?? hintOf(values["argument-hint"]);
    return { hint, syntax: () => hasNames(body.text) ? namedSyntax(hint ?? "") : POSITIONAL };
  },
});
