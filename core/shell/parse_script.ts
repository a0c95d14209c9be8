// The one module that imports unbash. Only `check` uses this module: a run never depends on what unbash makes of a block.
import { type Command, forEachChild, parse, type Pipeline, type Redirection, type SyntaxNode } from "unbash";
import type { Span } from "../base/located_text.ts";

const NUMERIC_COMPARISON = /^-(?:eq|ne|lt|le|gt|ge)$/;

export interface ShellWord extends Span {
  /** The word without its quotes. Expansions stay as they are written. */
  readonly value: string;
}

/** A simple command, such as `git log -1`. */
export interface ShellCommand extends Span {
  /** The program and its arguments. */
  readonly words: readonly ShellWord[];
  /** Where the standard input comes from: the pipeline before the command, and the redirections. */
  readonly input: readonly Span[];
  /** The body of the command's here-document. */
  readonly document: Span | null;
}

/** A place where a variable is read or set. */
interface Variable extends Span {
  readonly name: string;
}

interface Range {
  readonly pos: number;
  readonly end: number;
}

function redirectionsOf({ prefix, suffix }: Command): Redirection[] {
  return [...prefix, ...suffix].filter((part) => part.type !== "Word" && part.type !== "Assignment");
}

function documentOf(command: Command): Range | undefined {
  return redirectionsOf(command).find((redirection) => redirection.type === "HereDoc")?.body;
}

/** What the lint rules ask about a block, noted in flat lists. Every offset is one in the template's text. */
export class Script {
  /** The first syntax error. */
  error: { readonly at: number; readonly message: string } | null = null;
  /** The simple commands at any depth. */
  readonly commands: ShellCommand[] = [];
  /** Each expansion of a variable. */
  readonly expansions: Variable[] = [];
  /** Each variable that is given a value, with the span of that value. */
  readonly assignments: Variable[] = [];
  /** The text that bash evaluates as arithmetic or as the name of a variable, as in `$((n))` and `${!name}`. */
  readonly evaluated: Span[] = [];
  /** The definitions of functions, in which `"$@"` is not the caller's arguments. */
  readonly functions: Span[] = [];
  private readonly pipedInput = new Map<SyntaxNode, Span[]>();

  constructor(private readonly source: Span) {
    this.visit(parse(source.raw));
  }

  private visit(node: SyntaxNode): void {
    // Inside escaped backticks the parser's positions are not those of the block.
    if (node.type === "Script" && node.source !== undefined) return;
    this.note(node);
    forEachChild(node, (child) => this.visit(child));
  }

  private spanOf({ pos, end }: Range): Span {
    return { at: this.source.at + pos, raw: this.source.raw.slice(pos, end) };
  }

  private note(node: SyntaxNode): void {
    switch (node.type) {
      case "Script": {
        const [first] = node.errors ?? [];
        if (first) this.error ??= { at: this.source.at + first.pos, message: first.message };
        break;
      }
      case "Pipeline":
        this.notePipeline(node);
        break;
      case "Command":
        this.noteCommand(node);
        break;
      case "Function":
        this.functions.push(this.spanOf(node));
        break;
      case "Assignment":
        this.assignments.push({ ...this.spanOf(node.value), name: node.name });
        break;
      case "For":
        for (const word of node.wordlist ?? []) this.assignments.push({ ...this.spanOf(word), name: node.name.value });
        break;
      case "SimpleExpansion":
        this.expansions.push({ ...this.spanOf(node), name: node.text.slice(1) });
        break;
      case "ParameterExpansion": {
        // A length is a number, whatever the variable holds.
        if (node.prefix === "#") break;
        this.expansions.push({ ...this.spanOf(node), name: node.parameter });
        const isIndirect = node.prefix === "!" && !node.index;
        if (isIndirect || node.text.endsWith("@P}")) this.evaluated.push(this.spanOf(node));
        break;
      }
      case "ArithmeticWord":
        // In arithmetic a variable needs no `$`.
        this.expansions.push({ ...this.spanOf(node), name: node.value.replace(/^\$/, "") });
        this.evaluated.push(this.spanOf(node));
        break;
      case "TestUnary":
        if (node.operator === "-v") this.evaluated.push(this.spanOf(node.operand));
        break;
      case "TestBinary":
        if (NUMERIC_COMPARISON.test(node.operator)) this.evaluated.push(this.spanOf(node));
        break;
    }
  }

  private notePipeline({ pos, commands }: Pipeline): void {
    for (const [index, command] of commands.entries()) {
      const previous = commands[index - 1];
      if (!previous) continue;
      // The body of a here-document lies after the pipeline's own line.
      const document = previous.type === "Command" ? documentOf(previous) : undefined;
      const ranges = [{ pos, end: previous.end }, ...document ? [document] : []];
      this.pipedInput.set(command, ranges.map((range) => this.spanOf(range)));
    }
  }

  private noteCommand(command: Command): void {
    if (!command.name) return;
    const operands = command.suffix.filter((part) => part.type === "Word" || part.type === "Assignment");
    const words = [command.name, ...operands].map((word) => ({
      ...this.spanOf(word),
      value: word.type === "Word" ? word.value : word.text,
    }));
    const redirected = redirectionsOf(command).filter(({ operator }) => operator === "<" || operator === "<<<");
    const input = [...this.pipedInput.get(command) ?? [], ...redirected.map((range) => this.spanOf(range))];
    const document = documentOf(command);
    this.commands.push({ ...this.spanOf(command), words, input, document: document ? this.spanOf(document) : null });
  }
}
