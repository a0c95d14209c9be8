import { type ImportDeclaration, type Node, parse, type Program, type Token, tokTypes } from "acorn";
import { type Splice, splice } from "../../core/base/splice.ts";

/** A chunk by its number, or one of Node's modules by its name. */
export type ModuleId = number | string;

/** A module of the bundle, in the form that the loaders of both builds run. */
export interface Chunk {
  readonly imports: readonly ModuleId[];
  /** The chunks that it loads with `import()`. */
  readonly lazyImports: readonly number[];
  /** The source of a function that takes its imports and returns the exports. */
  readonly code: string;
}

type Range = Pick<Node, "start" | "end">;

/**
 * A regular expression's literal with all but ASCII escaped, as the bundler does for strings. One other character in a
 * file has Deno decode the whole of it, into a string of twice the size.
 */
function asciiRegExp(literal: string): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  // The first choice passes over an escaped backslash, so that it is not taken to escape what follows.
  return literal.replace(/\\\\|\\?([\u0080-\uffff])/g, (match, unit?: string) => unit ? escape(unit) : match);
}

/** Rewrites an ES module as a function of `$import`, `$meta` and `$imports`, which replace its uses of `import`. */
class ModuleRewriter {
  private readonly edits: Splice[] = [];
  private readonly imports: ModuleId[] = [];
  private readonly lazyImports: number[] = [];
  /** A `name=value` for each imported name. */
  private readonly bindings: string[] = [];
  /** A `name:value` for each exported name. */
  private readonly exports: string[] = [];

  constructor(private readonly source: string, private readonly idOf: (specifier: string) => ModuleId) {}

  rewrite(): Chunk {
    const tokens: Token[] = [];
    const { body } = parse(this.source, { ecmaVersion: "latest", sourceType: "module", onToken: tokens });
    for (const statement of body) this.rewriteStatement(statement);
    for (const [index, token] of tokens.entries()) {
      if (token.type === tokTypes.regexp) this.replace(token, asciiRegExp(this.textOf(token)));
      if (token.type === tokTypes._import) this.rewriteImportExpression(token, tokens[index + 1]!, tokens[index + 2]!);
    }
    const declarations = this.bindings.length ? `const ${this.bindings.join(",")};` : "";
    const edited = splice(this.source, this.edits);
    const statements = `"use strict";${declarations}${edited}\nreturn{${this.exports.join(",")}}`;
    const code = `(function($import,$meta,$imports){${statements}})`;
    return { imports: this.imports, lazyImports: this.lazyImports, code };
  }

  private textOf({ start, end }: Range): string {
    return this.source.slice(start, end);
  }

  private replace({ start, end }: Range, replacement: string): void {
    this.edits.push({ start, end, replacement });
  }

  private rewriteStatement(statement: Program["body"][number]): void {
    if (statement.type === "ImportDeclaration") {
      this.bindImports(statement);
      this.replace(statement, ";");
    } else if (statement.type === "ExportNamedDeclaration") {
      for (const { local, exported } of statement.specifiers) {
        this.exports.push(`${this.textOf(exported)}:${this.textOf(local)}`);
      }
      this.replace(statement, ";");
    } else if (statement.type === "ExportDefaultDeclaration") {
      this.exports.push("default:$default");
      this.replace({ start: statement.start, end: statement.declaration.start }, "const $default=");
    }
  }

  private bindImports(declaration: ImportDeclaration): void {
    const from = String(declaration.source.value);
    const module = `$imports[${this.imports.length}]`;
    this.imports.push(this.idOf(from));
    for (const specifier of declaration.specifiers) {
      const key = specifier.type === "ImportSpecifier" ? this.textOf(specifier.imported) : "default";
      // Node's modules are loaded with `require`, whose result is itself the default export.
      const isNodeDefault = key === "default" && !from.startsWith(".");
      const isWholeModule = specifier.type === "ImportNamespaceSpecifier" || isNodeDefault;
      const value = isWholeModule ? module : `${module}.${key}`;
      this.bindings.push(`${specifier.local.name}=${value}`);
    }
  }

  /** Rewrites the three tokens of `import.meta`, or the first three of `import("./chunk.js")`. */
  private rewriteImportExpression(keyword: Token, punctuation: Token, operand: Token): void {
    const range = { start: keyword.start, end: operand.end };
    if (punctuation.type === tokTypes.dot) {
      this.replace(range, "$meta");
    } else if (punctuation.type === tokTypes.parenL && this.textOf(operand).startsWith('"./')) {
      const id = this.idOf(JSON.parse(this.textOf(operand)));
      this.lazyImports.push(Number(id));
      this.replace(range, `$import(${id}`);
    }
  }
}

/** Turns the source of one of the bundle's modules into a chunk. `idOf` gives the id for an import's specifier. */
export function toChunk(source: string, idOf: (specifier: string) => ModuleId): Chunk {
  return new ModuleRewriter(source, idOf).rewrite();
}
