import type Handlebars from "handlebars";
import { Failure, messageOf } from "../../base/failure.ts";
import { LIMITS, PROMPT_TOO_LARGE } from "../../base/limits.ts";
import type { LocatedText } from "../../base/located_text.ts";
import type { Asking } from "../../base/questions.ts";
import type { Location } from "../../base/source.ts";
import { display, HELPERS, isTruthy, operands } from "./helpers.ts";
import { ENTER, instrument, type Inventory, LEAVE, PRINT } from "./instrument.ts";
import { library } from "./library.ts";
import { HANDLEBARS_LIMITS, overLimit } from "./limits.ts";
import { Meter } from "./meter.ts";
import { locateLine, parseHandlebars } from "./parse.ts";

/** Gives a partial by name: a template, text that goes in as it is, or null if there is none. */
export type Partials = (name: string) => Asking<LocatedText | string | null>;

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

type Options = Handlebars.HelperOptions;

const COMPILE_OPTIONS = {
  noEscape: true,
  preventIndent: true,
  // The parser has dealt with the lines that hold a tag alone.
  ignoreStandalone: true,
  knownHelpers: { [PRINT]: true, [ENTER]: true, [LEAVE]: true },
};

/** Compiles a template as Forge reads it: nothing is escaped, and printing an unknown variable is an error. */
export function* compileHandlebars(main: LocatedText, partials: Partials): Asking<Program> {
  const engine = library.create();
  const inventory: Inventory = { mentions: new Set(), partials: new Map(), printed: [], costs: [] };
  const usage = { words: 0 };
  const missingPartials: MissingPartial[] = [];
  const fail = (reason: string) => new Failure(reason, locateLine(main, 1));
  let meter = new Meter(fail);
  let partialDepth = 0;

  function compile(source: LocatedText): Handlebars.TemplateDelegate {
    const template = parseHandlebars(source, usage);
    instrument(template, source, inventory);
    return engine.compile(template, COMPILE_OPTIONS);
  }

  function write(text: string): string {
    meter.write(text.length);
    return text;
  }

  const template = compile(main);
  // Compiling a partial adds those that it names, and the loop reaches them too.
  for (const [name, at] of inventory.partials) {
    const partial = yield* partials(name);
    const missing = partial === null && new MissingPartial(name, at());
    if (missing) missingPartials.push(missing);
    const render = typeof partial === "string" ? () => write(partial) : partial && compile(partial);
    engine.registerPartial(name, (context: unknown, options?: Handlebars.RuntimeOptions) => {
      if (!render) throw missing;
      if (++partialDepth > HANDLEBARS_LIMITS.partialDepth) {
        throw new Failure(`the partial "${name}" includes itself, or is ${overLimit("partialDepth")}`, at());
      }
      const text = render(context, options);
      partialDepth--;
      return text;
    });
  }

  engine.unregisterHelper("log");
  for (const [name, helper] of Object.entries(HELPERS)) {
    engine.registerHelper(name, (...values: unknown[]) => {
      for (const value of operands(values)) meter.read(value);
      return Reflect.apply(helper, undefined, values);
    });
  }
  engine.registerHelper({
    [ENTER]: (index: number) => meter.enter(inventory.costs[index]!),
    [LEAVE]: () => meter.leave(),
    [PRINT]: (value: unknown, index: number) => {
      const { name, at } = inventory.printed[index]!;
      if (value === undefined) throw new Failure(`the variable "${name}" is unknown`, at());
      return write(display(value));
    },
    // Each `json` round another doubles its backslashes, long before anything is printed.
    json(value: unknown) {
      meter.read(value);
      const text = JSON.stringify(value ?? null);
      if (text.length > LIMITS.promptBytes) throw fail(PROMPT_TOO_LARGE);
      return text;
    },
    raw(this: unknown, options: Options) {
      return options.fn(this);
    },
    if(this: unknown, value: unknown, options: Options) {
      if (typeof value === "object" && !Array.isArray(value)) meter.read(value);
      return isTruthy(value) ? options.fn(this) : options.inverse(this);
    },
  });

  function render(variables: Readonly<Record<string, unknown>>): string {
    meter = new Meter(fail);
    partialDepth = 0;
    try {
      return template(variables, { allowProtoMethodsByDefault: false, allowProtoPropertiesByDefault: false });
    } catch (error) {
      if (error instanceof Failure) throw error;
      // A level whose tags hold thousands of values takes far more of the stack than an ordinary one.
      if (error instanceof RangeError) throw fail("the template is over the limit of nesting for tags of its length");
      throw fail(`invalid Handlebars: ${messageOf(error)}`);
    }
  }
  return { render, mentions: inventory.mentions, missingPartials };
}
