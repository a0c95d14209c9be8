import { joinTexts, type LocatedText, sliceText } from "../base/located_text.ts";
import type { Asking } from "../base/questions.ts";
import { lineOf } from "../template/arguments.ts";
import { compileHandlebars, type NoPartial } from "../template/handlebars/compile.ts";
import type { Handlebars, Reference, Template } from "../template/template.ts";
import { planReference, planWords } from "./references/plan_reference.ts";
import type { Piece, PlanState } from "./steps.ts";

/** A number between two characters from Unicode's private use area. */
const DELIMITER = /\ue000\d+\ue001/g;

/** A delimiter that is in none of the texts, so that no text can pass for a stand-in. */
function unusedDelimiter(texts: readonly string[]): string {
  const used = new Set(texts.flatMap((text) => text.match(DELIMITER) ?? []));
  const delimiterOf = (number: number) => `\ue000${number}\ue001`;
  let number = 0;
  while (used.has(delimiterOf(number))) number++;
  return delimiterOf(number);
}

// deno-lint-ignore require-yield
function* noPartials(): Asking<NoPartial> {
  return { whyMissing: "a command's body has no partials" };
}

/** The body with other text in the place of each reference. The rest keeps its place in the file. */
function replaceReferences(
  node: Handlebars,
  template: Template,
  replace: (reference: Reference) => string,
): LocatedText {
  const parts: LocatedText[] = [];
  let from = node.at;
  for (const reference of node.parts.filter((part) => part.kind === "reference")) {
    parts.push(sliceText(template, from, reference.at));
    parts.push({ text: replace(reference), locate: () => template.locate(reference) });
    from = reference.at + reference.raw.length;
  }
  return joinTexts([...parts, sliceText(template, from)]);
}

/** Renders a Handlebars body, and then plans the references that came out. Those in a branch not taken are not read. */
export function* planHandlebars(
  node: Handlebars,
  state: PlanState,
): Asking<{ pieces: Piece[]; takesArguments: boolean }> {
  // Handlebars renders only text, so each reference or step passes through as a number between two delimiters.
  const delimiter = unusedDelimiter([node.raw, lineOf(state.words)]);
  const setAside: (Reference | Piece)[] = [];
  function standInFor(part: Reference | Piece): string {
    if (typeof part === "string") return part;
    setAside.push(part);
    return `${delimiter}${setAside.length - 1}${delimiter}`;
  }

  const source = replaceReferences(node, state.template, standInFor);
  const program = yield* compileHandlebars(source, noPartials);
  const argumentPieces = yield* planWords(state.words, state);
  const rendered = program.render({ [node.variable]: argumentPieces.map(standInFor).join("") });

  const pieces: Piece[][] = [];
  for (const [index, text] of rendered.split(delimiter).entries()) {
    const part = index % 2 === 0 ? text : setAside[Number(text)]!;
    if (typeof part !== "string" && part.kind === "reference") pieces.push(yield* planReference(part, state));
    else pieces.push([part]);
  }
  return { pieces: pieces.flat(), takesArguments: program.mentions.has(node.variable) };
}
