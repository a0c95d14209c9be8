import { joinTexts, type LocatedText, sliceText } from "../base/located_text.ts";
import type { Asking } from "../base/questions.ts";
import { lineOf } from "../template/arguments.ts";
import { compileHandlebars } from "../template/handlebars/compile.ts";
import type { Handlebars, Reference, Template } from "../template/template.ts";
import { planReference, planWords } from "./plan_reference.ts";
import type { Piece, PlanState } from "./steps.ts";

/** A mark that is in none of the texts, so that no text can pass for one. */
function freeMark(texts: readonly string[]): string {
  const taken = new Set(texts.flatMap((text) => text.match(/\ue000\d+\ue001/g) ?? []));
  for (let number = 0;; number++) if (!taken.has(`\ue000${number}\ue001`)) return `\ue000${number}\ue001`;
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

/** Renders a Handlebars body with a mark in the place of each reference, then plans the references that came out. */
export function* planHandlebars(
  node: Handlebars,
  planning: PlanState,
): Asking<{ pieces: Piece[]; takesArguments: boolean }> {
  const mark = freeMark([node.raw, lineOf(planning.words)]);
  const marked: (Reference | Piece)[] = [];
  const markOf = (part: Reference | Piece) => `${mark}${marked.push(part) - 1}${mark}`;
  const source = replaceReferences(node, planning.template, markOf);
  const program = yield* compileHandlebars(source, function* () {
    return null;
  });
  const words = (yield* planWords(planning.words, planning)).map((piece) =>
    typeof piece === "string" ? piece : markOf(piece)
  );

  const pieces: Piece[][] = [];
  for (const [index, part] of program.render({ [node.variable]: words.join("") }).split(mark).entries()) {
    const piece = index % 2 ? marked[Number(part)]! : part;
    pieces.push(
      typeof piece !== "string" && piece.kind === "reference" ? yield* planReference(piece, planning) : [piece],
    );
  }
  return { pieces: pieces.flat(), takesArguments: program.mentions.has(node.variable) };
}
