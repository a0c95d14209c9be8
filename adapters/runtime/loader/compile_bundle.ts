// A bundle is megabytes of plain JavaScript, with a few imports and one list of exports. Only those have to change, so
// a lexer that finds them does in a moment what takes a compiler seconds.
import { type ImportDeclaration, parse as parseStatement } from "acorn";
import { type ExportSpecifier, type ImportSpecifier, initSync, parse } from "es-module-lexer";
import { isTypeScript } from "./file_types.ts";
import { isPath } from "./resolve_path.ts";

/** A smaller file compiles quickly enough. */
const SMALLEST_BUNDLE = 100_000;
/** The lexer's marks for an `import` statement and for `import.meta`. Any other is an `import()`. */
const STATIC_IMPORT = -1;
const IMPORT_META = -2;
const EXPORT_LIST = /export\s*\{[^{}]*\}/y;

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The code that takes the place of an `import` statement. `variable` is a free name for the imported module. */
function declarationsFor(statement: string, variable: string, isAsync: boolean): string {
  const { body } = parseStatement(statement, { ecmaVersion: "latest", sourceType: "module" });
  const { source, specifiers } = body[0] as ImportDeclaration;
  const bindings = specifiers.map((specifier) => {
    const { name } = specifier.local;
    const defaultExport = `(${variable}?.__esModule ? ${variable}.default : ${variable})`;
    if (specifier.type === "ImportDefaultSpecifier") return `${name} = ${defaultExport}`;
    if (specifier.type === "ImportNamespaceSpecifier") {
      return `${name} = ${variable}.__esModule ? ${variable} : { __proto__: ${variable}, ...${variable}, default: ${variable} }`;
    }
    const { imported } = specifier;
    const key = imported.type === "Identifier" ? imported.name : imported.value;
    return `${name} = ${key === "default" ? defaultExport : `${variable}[${JSON.stringify(key)}]`}`;
  });
  const load = isAsync ? "await jitiImport" : "__importSync";
  return `const ${[`${variable} = ${load}(${source.raw})`, ...bindings].join(", ")};`;
}

function editOfImport({ d: kind, ss: start, se: end }: ImportSpecifier): Edit {
  if (kind === STATIC_IMPORT) return { start, end, text: ";" };
  if (kind === IMPORT_META) return { start, end, text: "__importMeta" };
  return { start, end: start + "import".length, text: "jitiImport" };
}

/** The edit that removes the list of exports. It is null unless all the exports are in one list. */
function editOfExports(source: string, exports: readonly ExportSpecifier[]): Edit | null {
  const [first] = exports;
  if (!first) return null;
  const start = source.lastIndexOf("export", source.lastIndexOf("{", first.s));
  EXPORT_LIST.lastIndex = start;
  if (start < 0 || !EXPORT_LIST.test(source)) return null;
  const end = EXPORT_LIST.lastIndex;
  return exports.every(({ s }) => s < end) ? { start, end, text: ";" } : null;
}

/** Applies edits, and keeps the line breaks of what they replace. */
function applyEdits(source: string, edits: Edit[]): string {
  const pieces: string[] = [];
  let position = 0;
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    const lineBreaks = source.slice(start, end).replace(/[^\n]/g, "");
    pieces.push(source.slice(position, start), text, lineBreaks);
    position = end;
  }
  return pieces.join("") + source.slice(position);
}

function lex(source: string): ReturnType<typeof parse> | null {
  initSync();
  try {
    return parse(source);
  } catch {
    // The compiler gives a better message.
    return null;
  }
}

/** Turns a bundle into the body of a function, keeping its line numbers. It gives null for any other module. */
export function compileBundle(source: string, path: string, isAsync: boolean): string | null {
  if (source.length < SMALLEST_BUNDLE || isTypeScript(path) || path.endsWith("x")) return null;
  const lexed = lex(source);
  if (!lexed) return null;
  const [imports, exports] = lexed;
  const statements = imports.filter(({ d }) => d === STATIC_IMPORT);
  // Imported values are copied once, which would be wrong among files that import each other in a circle.
  const isSelfContained = statements.every(({ n, ss, a }) => source.startsWith("import", ss) && !isPath(n!) && a < 0);
  const exportsEdit = editOfExports(source, exports);
  if (!isSelfContained || !exportsEdit) return null;

  const getters = exports.map(({ n, ln }) => `get ${JSON.stringify(n)}() { return ${ln ?? n}; }`);
  const header = [
    '"use strict";',
    `__defineExports({ ${getters.join(", ")} });`,
    ...statements.map(({ ss, se }, index) => declarationsFor(source.slice(ss, se), `__imported${index}`, isAsync)),
  ];
  return header.join("") + applyEdits(source, [...imports.map(editOfImport), exportsEdit]);
}
