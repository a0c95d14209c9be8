import type Handlebars from "handlebars";
// The package's main module needs `require.extensions`, which a bundle lacks.
import untyped from "handlebars/dist/cjs/handlebars.js";
import type { Asking } from "../ask.ts";
import { Failure, messageOf } from "../failure.ts";
import { LIMITS, PROMPT_TOO_LARGE } from "../limits.ts";
import type { Location } from "../source.ts";
import { display, HELPERS, isTruthy } from "./handlebars_helpers.ts";
import type { Span } from "./template.ts";

export interface HandlebarsSource {
  readonly text: string;
  readonly locate: (span: Span) => Location;
}

/** Gives a partial by name: a template, text that goes in as it is, or null if there is none. */
export type Partials = (name: string) => Asking<HandlebarsSource | string | null>;

/** A partial that a template names and that is nowhere to be found. */
class MissingPartial extends Failure {
  constructor(readonly partial: string, at: Location) {
    super(`the partial "${partial}" is missing`, at);
  }
}

export interface Program {
  readonly render: (variables: Readonly<Record<string, unknown>>) => string;
  /** The first name of each variable that it mentions. */
  readonly mentions: ReadonlySet<string>;
  readonly missingPartials: readonly MissingPartial[];
}

const library = untyped as unknown as typeof Handlebars;
const MOST = { partialDepth: 64, steps: 1_000_000, tags: 10_000, tagLength: 10_000, nesting: 100 };
const PRINT = "slash print";

type Ast = hbs.AST.Program;
type Options = Handlebars.HelperOptions;

function locateLine({ text, locate }: HandlebarsSource, line: number, column = 0): Location {
  const at = text.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, column);
  return locate({ at, raw: text.slice(at, at + 12) });
}

function parse(source: HandlebarsSource): Ast {
  const fail = (reason: string, line = 1) => new Failure(`invalid Handlebars: ${reason}`, locateLine(source, line));
  let [tags, depth] = [0, 0];
  // The library's time grows much faster than the number of tags and their nesting.
  for (const [tag, mark] of source.text.matchAll(/\{\{~?([#/]?)(?:(?!\}\}|\{\{)[^])*/g)) {
    depth += mark === "#" ? 1 : mark === "/" ? -1 : 0;
    if (++tags > MOST.tags || depth + tag.split("(").length > MOST.nesting || tag.length > MOST.tagLength) {
      throw fail(
        `it is over the limit of ${MOST.tags} tags of ${MOST.tagLength} characters, nested ${MOST.nesting} deep`,
      );
    }
  }
  try {
    // Forge also takes `list.0` for `list.[0]`.
    return library.parseWithoutProcessing(
      source.text.replace(/(?<!\\)\{\{[^{}"']*/g, (tag) => tag.replace(/(?<=[a-z_\]])\.(\d+)\b/gi, ".[$1]")),
    );
  } catch (error) {
    const lines = messageOf(error).split("\n");
    const line = Number(/(?:on line | - )(\d+)/.exec(lines[0]!)?.[1] ?? 1);
    throw fail(`${lines.length > 3 ? lines.at(-1) : lines[0]}; write \\{{ for plain braces`, line);
  }
}

/** Compiles a template as Forge reads it: nothing is escaped, and printing an unknown variable is an error. */
export function* compileHandlebars(main: HandlebarsSource, partials: Partials): Asking<Program> {
  const engine = library.create();
  const mentions = new Set<string>();
  const wanted = new Map<string, () => Location>();
  const missingPartials: MissingPartial[] = [];
  const printed: { name: string; at: () => Location }[] = [];
  const spent = { steps: 0, characters: 0, depth: 0 };

  const fail = (reason: string) => new Failure(reason, locateLine(main, 1));
  const step = (run: () => string): string => {
    if (++spent.steps > MOST.steps) throw fail(`the template is over the limit of ${MOST.steps} steps`);
    const before = spent.characters;
    const text = run();
    if ((spent.characters = before + text.length) > LIMITS.promptBytes) throw fail(PROMPT_TOO_LARGE);
    return text;
  };

  // The library's own strict mode also refuses `{{#if missing.part}}`, which Forge allows. So each `{{…}}` prints
  // through a helper of ours instead.
  const compile = (source: HandlebarsSource): Handlebars.TemplateDelegate => {
    const ast = parse(source);
    const visitor = new library.Visitor();
    const inherited = library.Visitor.prototype;
    const at = ({ loc }: hbs.AST.Node) => () => locateLine(source, loc.start.line, loc.start.column);
    visitor.PathExpression = ({ parts }) => void mentions.add(parts[0] ?? "");
    visitor.MustacheStatement = (node) => {
      inherited.MustacheStatement.call(visitor, node);
      const { path, params, hash, loc } = node;
      const value = params.length ? { type: "SubExpression", path, params, hash, loc } : path;
      const number = printed.push({ name: String((path as hbs.AST.PathExpression).original), at: at(node) }) - 1;
      Object.assign(node, {
        path: { type: "PathExpression", data: false, depth: 0, parts: [PRINT], original: PRINT, loc },
        params: [value, { type: "NumberLiteral", value: number, original: number, loc }],
        hash: undefined,
      });
    };
    visitor.PartialStatement = (node) => {
      inherited.PartialStatement.call(visitor, node);
      const name = "original" in node.name ? String(node.name.original) : "@";
      if (!name.startsWith("@") && !wanted.has(name)) wanted.set(name, at(node));
    };
    visitor.accept(ast);
    return engine.compile(ast, { noEscape: true, preventIndent: true });
  };

  const template = compile(main);
  for (const [name, at] of wanted) {
    const partial = yield* partials(name);
    const missing = partial === null && new MissingPartial(name, at());
    if (missing) missingPartials.push(missing);
    const render = typeof partial === "string" ? () => partial : partial && compile(partial);
    engine.registerPartial(name, (context: unknown, options?: Handlebars.RuntimeOptions) => {
      if (!render) throw missing;
      if (++spent.depth > MOST.partialDepth) {
        throw new Failure(`the partial "${name}" includes itself without end`, at());
      }
      const text = step(() => render(context, options));
      spent.depth--;
      return text;
    });
  }

  const each = engine.helpers.each!;
  engine.unregisterHelper("log");
  engine.registerHelper({
    ...HELPERS,
    [PRINT]: (value: unknown, number: number) => {
      const { name, at } = printed[number]!;
      if (value === undefined) throw new Failure(`the variable "${name}" is unknown`, at());
      return step(() => display(value));
    },
    raw(this: unknown, options: Options) {
      return options.fn(this);
    },
    if(this: unknown, value: unknown, options: Options) {
      return isTruthy(value) ? options.fn(this) : options.inverse(this);
    },
    each(this: unknown, items: unknown, options: Options) {
      const fn: Options["fn"] = (item, inner) => step(() => options.fn(item, inner));
      return each.call(this, items, { ...options, fn });
    },
  });

  const render = (variables: Readonly<Record<string, unknown>>): string => {
    Object.assign(spent, { steps: 0, characters: 0, depth: 0 });
    try {
      return template(variables, { allowProtoMethodsByDefault: false, allowProtoPropertiesByDefault: false });
    } catch (error) {
      throw error instanceof Failure ? error : fail(`invalid Handlebars: ${messageOf(error)}`);
    }
  };
  return { render, mentions, missingPartials };
}
