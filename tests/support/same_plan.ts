import { placeholdersOf } from "../../core/template/template.ts";

/** Exactly the arguments that a template names: a word for each position and name, or for all of them three words. */
export function argumentsFor({ nodes }) {
  const slots = placeholdersOf(nodes).map(({ slot }) => slot);
  const positions = Math.max(0, ...slots.map((slot) => slot.kind === "position" ? slot.index + 1 : 0));
  const count = positions || (slots.some(({ kind }) => kind === "all") ? 3 : 0);
  const names = new Set(slots.flatMap((slot) => slot.kind === "named" ? `${slot.name}=value of ${slot.name}` : []));
  return [...Array.from({ length: count }, (_, index) => `word ${index}`), ...names];
}

/** A plan as text, without the opening of a skill, and with the shell's quotes round a value left out. */
export function describePlan({ pieces, leftover, routing }) {
  const script = ({ script, variables }) =>
    script.replace(/["']*\$\{(slash_value_\d+)\}["']*/g, (_, name) => `«${variables[name]}»`);
  const describe = (piece) =>
    typeof piece === "string"
      ? piece
      : piece.kind === "run"
      ? `⟦run ${script(piece)}⟧`
      : `⟦read ${piece.real} ${JSON.stringify(piece.lines)}⟧`;
  const text = [...pieces, ...leftover].map(describe).join("").replace(/^Base directory for this skill: .*\n\n/, "")
    .trim();
  return JSON.stringify({ text, ...routing });
}
