import type { LocatedText } from "../../base/located_text.ts";
import type { Location } from "../../base/source.ts";
import { library } from "./library.ts";
import type { Cost } from "./meter.ts";
import { locateLine } from "./parse.ts";

/** The helpers that an instrumented template calls. */
export const PRINT = "slash print";
export const ENTER = "slash enter";
export const LEAVE = "slash leave";

/** What was found in a template and its partials. `PRINT` and `ENTER` are given an index into its lists. */
export interface Inventory {
  /** The first name of each variable. */
  readonly mentions: Set<string>;
  /** Where each partial is first named. */
  readonly partials: Map<string, () => Location>;
  readonly printed: { readonly name: string; readonly at: () => Location }[];
  readonly costs: Cost[];
}

function callOf(helper: string, operands: readonly (object | number)[], loc: hbs.AST.SourceLocation) {
  const literal = (value: number) => ({ type: "NumberLiteral", value, original: value, loc });
  return {
    type: "MustacheStatement",
    path: { type: "PathExpression", data: false, depth: 0, parts: [helper], original: helper, loc },
    params: operands.map((operand) => typeof operand === "number" ? literal(operand) : operand),
    hash: undefined,
    strip: { open: false, close: false },
    loc,
  };
}

/**
 * Rewrites a template so that each body reports to `ENTER` and `LEAVE`, and each `{{…}}` prints through `PRINT`. The
 * library's own strict mode cannot stand in for that, since it also refuses `{{#if missing.part}}`, which Forge allows.
 */
export function instrument(template: hbs.AST.Program, source: LocatedText, inventory: Inventory): void {
  const visitor = new library.Visitor();
  const inherited = library.Visitor.prototype;
  const placeOf = ({ loc }: hbs.AST.Node) => () => locateLine(source, loc.start.line, loc.start.column);
  const open: Cost[] = [];
  const countSteps = (steps: number) => {
    open.at(-1)!.steps += steps;
  };
  const countLiteral = () => countSteps(1);

  visitor.Program = (node) => {
    const cost = { steps: 1, characters: 0 };
    const index = inventory.costs.push(cost) - 1;
    open.push(cost);
    inherited.Program.call(visitor, node);
    open.pop();
    const body = [callOf(ENTER, [index], node.loc), ...node.body, callOf(LEAVE, [], node.loc)];
    // The library expects the `else` of an `else if` to hold nothing but that block, while it is marked as chained.
    Object.assign(node, { body, chained: false });
  };
  visitor.ContentStatement = ({ value }) => {
    open.at(-1)!.characters += value.length;
  };
  visitor.PathExpression = ({ parts }) => {
    inventory.mentions.add(parts[0] ?? "");
    countSteps(1);
  };
  visitor.StringLiteral = countLiteral;
  visitor.NumberLiteral = countLiteral;
  visitor.BooleanLiteral = countLiteral;
  visitor.NullLiteral = countLiteral;
  visitor.UndefinedLiteral = countLiteral;
  visitor.MustacheStatement = (node) => {
    inherited.MustacheStatement.call(visitor, node);
    const { path, params, hash, loc } = node;
    const value = params.length ? { type: "SubExpression", path, params, hash, loc } : path;
    const name = String((path as hbs.AST.PathExpression).original);
    const index = inventory.printed.push({ name, at: placeOf(node) }) - 1;
    Object.assign(node, callOf(PRINT, [value, index], loc));
  };
  visitor.PartialStatement = (node) => {
    inherited.PartialStatement.call(visitor, node);
    const name = "original" in node.name ? String(node.name.original) : "@";
    if (!name.startsWith("@") && !inventory.partials.has(name)) inventory.partials.set(name, placeOf(node));
  };
  visitor.accept(template);
}
