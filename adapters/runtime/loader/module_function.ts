import { stackAddressOf } from "../error_location.ts";

/** The names of CommonJS, and those that the compilers use for imports, exports and `import.meta`. */
const SCOPE_NAMES = [
  "exports",
  "require",
  "module",
  "__filename",
  "__dirname",
  "jitiImport",
  "jitiESMResolve",
  "__importMeta",
  "__importSync",
  "__defineExports",
] as const;

/** The variables that a module's code can see. */
export type ModuleScope = Record<typeof SCOPE_NAMES[number], unknown>;

/** Runs a module's code. The result is a promise if the code is asynchronous. */
export type ModuleFunction = (scope: ModuleScope) => unknown;

/**
 * Makes a function of a module's code. Returns null if the code cannot be the body of a function, because it has
 * `import`, `export`, types or, unless `isAsync`, an `await` at its top level.
 */
export function toModuleFunction(code: string, path: string, isAsync: boolean): ModuleFunction | null {
  // The inner function lets a file declare a `require` or a `__dirname` of its own. No line break comes before the
  // code, so its line numbers stay right.
  const inner = `${isAsync ? "async " : ""}()=>{${code}\n}`;
  const source = `(function(${SCOPE_NAMES.join(",")}){return(${inner})()})\n//# sourceURL=${stackAddressOf(path)}`;
  try {
    // Called through `globalThis`, `eval` sees none of this file's variables.
    const run = globalThis.eval(source);
    return (scope) => run.apply(scope.exports, SCOPE_NAMES.map((name) => scope[name]));
  } catch {
    return null;
  }
}
