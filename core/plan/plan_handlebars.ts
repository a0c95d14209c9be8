import type { Asking } from "../ask.ts";
import { lineOf } from "../template/arguments.ts";
import { compileHandlebars } from "../template/handlebars.ts";
import type { Handlebars, Reference } from "../template/template.ts";
import { planReference, planWords } from "./plan_reference.ts";
import type { Piece, Planning } from "./steps.ts";

/** A mark that is in none of the texts, so that no text can pass for one. */
function freeMark(texts: readonly string[]): string {
  const taken = new Set(texts.flatMap((text) => text.match(/\ue000\d+\ue001/g) ?? []));
  for (let number = 0;; number++) if (!taken.has(`\ue000${number}\ue001`)) return `\ue000${number}\ue001`;
}

/** Renders a Handlebars body with a mark in the place of each reference, then plans the references that came out. */
export function* planHandlebars(
  node: Handlebars,
  planning: Planning,
): Asking<{ pieces: Piece[]; takesArguments: boolean }> {
  const mark = freeMark([node.raw, lineOf(planning.words)]);
  const marked: (Reference | Piece)[] = [];
  const markOf = (part: Reference | Piece) => `${mark}${marked.push(part) - 1}${mark}`;
  const text = node.parts.map((part) => part.kind === "text" ? part.text : markOf(part)).join("");
  const program = yield* compileHandlebars({ text, locate: planning.template.locate }, function* () {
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
