import nodeModule from "node:module";
import type { SourceFile } from "../../../core/base/source.ts";
import { javaScriptFault, type SyntaxFault } from "../../../core/plugins/script.ts";
import { compilerFault } from "./compiler_fault.ts";

function typeScriptFault(source: string): SyntaxFault | null {
  try {
    // The offline build has no such compiler.
    nodeModule.stripTypeScriptTypes?.(source, { mode: "transform" });
    return null;
  } catch (error) {
    return compilerFault(error);
  }
}

/** The first syntax error in a file of JavaScript or TypeScript, found without running the file. JSX is not read. */
export function syntaxFaultIn({ path, text }: SourceFile): SyntaxFault | null {
  if (/\.[cm]?js$/.test(path)) return javaScriptFault(text);
  return /\.[cm]?ts$/.test(path) ? typeScriptFault(text) : null;
}
