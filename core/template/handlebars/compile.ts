import type Handlebars from "handlebars";
import { Failure, messageOf } from "../../base/failure.ts";
import { isRecord } from "../../base/is_record.ts";
import { LIMITS, PROMPT_TOO_LARGE } from "../../base/limits.ts";
import type { LocatedText } from "../../base/located_text.ts";
import type { Asking } from "../../base/questions.ts";
import type { Location } from "../../base/source.ts";
import { display, HELPERS, isTruthy, operands } from "./helpers.ts";
import { ENTER, Instrumenter, LEAVE, PRINT, TemplateIndex } from "./instrument.ts";
import { library } from "./library.ts";
import { HANDLEBARS_LIMITS, overLimit } from "./limits.ts";
import { Meter } from "./meter.ts";
import { locateLine, parseHandlebars } from "./parse.ts";

/** The answer when there is no partial of a name. */
export interface NoPartial {
  readonly whyMissing: string;
}

/** Gives a partial by name: a template, or text that goes in as it is. */
export type Partials = (name: string) => Asking<LocatedText | string | NoPartial>;

/** A partial that a template names and that is nowhere to be found. */
class MissingPartial extends Failure {
  constructor(readonly partial: string, { whyMissing }: NoPartial, at: Location) {
    super(`the partial "${partial}" is missing (${whyMissing})`, at);
  }
}

/** A compiled Handlebars template. */
export interface HandlebarsProgram {
  readonly render: (variables: Readonly<Record<string, unknown>>) => string;
  /** The first name of each variable that the template mentions. */
  readonly mentions: ReadonlySet<string>;
  /** The partials that the template needs and that were not found. Only a rendering that reaches one fails. */
  readonly missingPartials: readonly MissingPartial[];
}

type Options = Handlebars.HelperOptions;
type RenderPartial = (context: unknown, options?: Handlebars.RuntimeOptions) => string;

const COMPILE_OPTIONS = {
  noEscape: true,
  preventIndent: true,
  // The parser has dealt with the lines that hold a tag alone.
  ignoreStandalone: true,
  knownHelpers: { [PRINT]: true, [ENTER]: true, [LEAVE]: true },
};

const RUNTIME_OPTIONS = { allowProtoMethodsByDefault: false, allowProtoPropertiesByDefault: false };

/** An instance of the library for one template and its partials, which keeps each rendering within the limits. */
class Engine {
  readonly found = new TemplateIndex();
  private readonly handlebars = library.create();
  private readonly usage = { words: 0 };
  private meter = this.newMeter();
  private partialDepth = 0;

  constructor(private readonly main: LocatedText) {
    this.registerForgeHelpers();
    this.registerInstruments();
  }

  compile(source: LocatedText): Handlebars.TemplateDelegate {
    const template = parseHandlebars(source, this.usage);
    new Instrumenter(source, this.found).accept(template);
    return this.handlebars.compile(template, COMPILE_OPTIONS);
  }

  /** Adds a partial, which is a template or text that goes in as it is. */
  addPartial(name: string, partial: LocatedText | string): void {
    const render: RenderPartial = typeof partial === "string" ? () => this.write(partial) : this.compile(partial);
    const renderWithinLimit: RenderPartial = (context, options) => {
      this.partialDepth++;
      if (this.partialDepth > HANDLEBARS_LIMITS.partialDepth) {
        const { at } = this.found.partials.get(name)!;
        throw new Failure(`the partial "${name}" includes itself, or is ${overLimit("partialDepth")}`, at());
      }
      const text = render(context, options);
      this.partialDepth--;
      return text;
    };
    this.handlebars.registerPartial(name, renderWithinLimit);
  }

  /** In the place of a missing partial, a partial block prints its own content, and a plain `{{> name}}` fails. */
  addMissingPartial(name: string, answer: NoPartial): void {
    this.handlebars.registerPartial(name, (context: unknown, options?: Partial<Options>) => {
      if (options?.fn) return options.fn(context, options);
      throw new MissingPartial(name, answer, this.found.partials.get(name)!.at());
    });
  }

  render(template: Handlebars.TemplateDelegate, variables: Readonly<Record<string, unknown>>): string {
    this.meter = this.newMeter();
    this.partialDepth = 0;
    try {
      return template(variables, RUNTIME_OPTIONS);
    } catch (error) {
      if (error instanceof Failure) throw error;
      // A level whose tags hold thousands of values takes far more of the stack than an ordinary one.
      if (error instanceof RangeError) {
        throw this.failure("the template is over the limit of nesting for tags of its length");
      }
      throw this.failure(`invalid Handlebars: ${messageOf(error)}`);
    }
  }

  private failure(reason: string): Failure {
    return new Failure(reason, locateLine(this.main, 1));
  }

  private newMeter(): Meter {
    return new Meter((reason) => this.failure(reason));
  }

  private write(text: string): string {
    this.meter.write(text.length);
    return text;
  }

  private registerForgeHelpers(): void {
    this.handlebars.unregisterHelper("log");
    for (const [name, helper] of Object.entries(HELPERS)) {
      this.handlebars.registerHelper(name, (...values: unknown[]) => {
        for (const value of operands(values)) this.meter.read(value);
        return Reflect.apply(helper, undefined, values);
      });
    }
    const holds = (condition: unknown): boolean => {
      // Telling whether a map is empty goes through all its keys.
      if (isRecord(condition)) this.meter.read(condition);
      return isTruthy(condition);
    };
    // The library passes a block helper the template's current context as `this`.
    this.handlebars.registerHelper({
      json: (value: unknown) => this.json(value),
      raw(this: unknown, options: Options) {
        return options.fn(this);
      },
      if(this: unknown, condition: unknown, options: Options) {
        return holds(condition) ? options.fn(this) : options.inverse(this);
      },
    });
  }

  /** Registers the helpers whose calls `Instrumenter` adds to a template. */
  private registerInstruments(): void {
    this.handlebars.registerHelper({
      [ENTER]: (index: number) => this.meter.enter(this.found.costs[index]!),
      [LEAVE]: () => this.meter.leave(),
      [PRINT]: (value: unknown, index: number) => this.print(value, index),
    });
  }

  private json(value: unknown): string {
    this.meter.read(value);
    const text = JSON.stringify(value ?? null);
    // Each `json` round another doubles its backslashes, long before anything is printed.
    if (text.length > LIMITS.promptBytes) throw this.failure(PROMPT_TOO_LARGE);
    return text;
  }

  private print(value: unknown, index: number): string {
    const { name, at } = this.found.printed[index]!;
    if (value === undefined) throw new Failure(`the variable "${name}" is unknown`, at());
    return this.write(display(value));
  }
}

/** Compiles a template as Forge reads it: nothing is escaped, and printing an unknown variable is an error. */
export function* compileHandlebars(main: LocatedText, partials: Partials): Asking<HandlebarsProgram> {
  const engine = new Engine(main);
  const template = engine.compile(main);
  const notFound = new Map<string, NoPartial>();
  // Compiling a partial adds those that it names, and the loop reaches them too.
  for (const name of engine.found.partials.keys()) {
    const partial = yield* partials(name);
    if (typeof partial === "object" && "whyMissing" in partial) {
      notFound.set(name, partial);
      engine.addMissingPartial(name, partial);
    } else {
      engine.addPartial(name, partial);
    }
  }
  const missingPartials = [...engine.found.partials]
    .filter(([name, { hasFallback }]) => notFound.has(name) && !hasFallback)
    .map(([name, { at }]) => new MissingPartial(name, notFound.get(name)!, at()));
  return {
    render: (variables) => engine.render(template, variables),
    mentions: engine.found.mentions,
    missingPartials,
  };
}
