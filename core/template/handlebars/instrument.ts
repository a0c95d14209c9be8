import type { LocatedText } from "../../base/located_text.ts";
import type { Location } from "../../base/source.ts";
import { library } from "./library.ts";
import type { RenderingCost } from "./meter.ts";
import { locateLine } from "./parse.ts";

/** The helpers that an instrumented template calls. */
export const PRINT = "slash print";
export const ENTER = "slash enter";
export const LEAVE = "slash leave";

/** A place where a template names a partial. */
interface PartialUse {
  readonly at: () => Location;
  /** True for a block, `{{#> name}}…{{/name}}`, whose content is printed if the partial is missing. */
  readonly hasFallback: boolean;
}

/** What was found in a template and its partials. `PRINT` and `ENTER` are given an index into its lists. */
export class TemplateIndex {
  /** The first name of each variable. */
  readonly mentions = new Set<string>();
  /** For each partial, its first use without a fallback, or else its first use. */
  readonly partials = new Map<string, PartialUse>();
  readonly printed: { readonly name: string; readonly at: () => Location }[] = [];
  readonly costs: RenderingCost[] = [];
}

/** The syntax tree of a tag that calls a helper. */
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
 * The library calls the method that is named after each node's type.
 */
export class Instrumenter extends library.Visitor {
  /** The costs of the bodies around the current node, the innermost last. */
  private readonly openBodies: RenderingCost[] = [];

  constructor(private readonly source: LocatedText, private readonly found: TemplateIndex) {
    super();
  }

  override Program(node: hbs.AST.Program): void {
    const cost = { steps: 1, characters: 0 };
    const index = this.found.costs.length;
    this.found.costs.push(cost);
    this.openBodies.push(cost);
    super.Program(node);
    this.openBodies.pop();
    const body = [callOf(ENTER, [index], node.loc), ...node.body, callOf(LEAVE, [], node.loc)];
    // The library expects the `else` of an `else if` to hold nothing but that block, while it is marked as chained.
    Object.assign(node, { body, chained: false });
  }

  override ContentStatement({ value }: hbs.AST.ContentStatement): void {
    this.openBodies.at(-1)!.characters += value.length;
  }

  override MustacheStatement(node: hbs.AST.MustacheStatement): void {
    super.MustacheStatement(node);
    const { path, params, hash, loc } = node;
    const value = params.length ? { type: "SubExpression", path, params, hash, loc } : path;
    const name = String((path as hbs.AST.PathExpression).original);
    const index = this.found.printed.length;
    this.found.printed.push({ name, at: this.locator(node) });
    Object.assign(node, callOf(PRINT, [value, index], loc));
  }

  override PartialStatement(node: hbs.AST.PartialStatement): void {
    super.PartialStatement(node);
    this.notePartial(node, false);
  }

  override PartialBlockStatement(node: hbs.AST.PartialBlockStatement): void {
    super.PartialBlockStatement(node);
    this.notePartial(node, true);
  }

  override PathExpression({ parts }: hbs.AST.PathExpression): void {
    this.found.mentions.add(parts[0] ?? "");
    this.countStep();
  }

  override StringLiteral = this.countStep;
  override NumberLiteral = this.countStep;
  override BooleanLiteral = this.countStep;
  override NullLiteral = this.countStep;
  override UndefinedLiteral = this.countStep;

  private countStep(): void {
    this.openBodies.at(-1)!.steps++;
  }

  private notePartial(node: hbs.AST.PartialStatement | hbs.AST.PartialBlockStatement, hasFallback: boolean): void {
    // A computed name is not known yet, and `@partial-block` is no file.
    if (!("original" in node.name)) return;
    const name = String(node.name.original);
    if (name.startsWith("@")) return;
    const earlier = this.found.partials.get(name);
    if (!earlier || (earlier.hasFallback && !hasFallback)) {
      this.found.partials.set(name, { at: this.locator(node), hasFallback });
    }
  }

  /** Finding a location takes a pass over the text, so that waits until a message needs one. */
  private locator({ loc }: hbs.AST.Node): () => Location {
    return () => locateLine(this.source, loc.start.line, loc.start.column);
  }
}
