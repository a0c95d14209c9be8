import { createJiti } from "jiti/static";
import { messageOf } from "../../../core/base/failure.ts";
import { lineOfSyntaxError, LocatedError } from "../error_location.ts";
import { compileBundle } from "./compile_bundle.ts";
import { importTypeOf, isTypeScript } from "./file_types.ts";

/** Babel puts the file's name before the reason for an error, and the position after it. */
const LEADING_FILE_NAME = /^.*?: /;
const TRAILING_POSITION = / \(\d+:\d+\):?$/;

interface MetaPropertyPath {
  readonly node: { readonly meta: { readonly name: string } };
  readonly replaceWith: (node: object) => void;
}

interface Statement {
  readonly source?: { readonly value: string } | null;
  readonly attributes?: readonly { readonly value: { readonly value: string } }[] | null;
  readonly loc: { readonly start: object };
}

/** It has `loc` as Babel's own errors do. */
class UnsupportedImport extends Error {
  constructor(message: string, readonly loc: object) {
    super(message);
  }
}

/** A Babel plugin that replaces `import.meta` with the loader's, since jiti knows only Node's part and Bun has more. */
const replaceImportMeta = {
  visitor: {
    MetaProperty(path: MetaPropertyPath) {
      if (path.node.meta.name === "import") path.replaceWith({ type: "Identifier", name: "__importMeta" });
    },
  },
};

/** A Babel plugin that refuses an import attribute that asks for another type than the loader would give. */
const checkImportAttributes = {
  visitor: {
    Program(path: { readonly node: { readonly body: readonly Statement[] } }) {
      for (const { source, attributes, loc } of path.node.body) {
        const wanted = attributes?.[0]?.value.value;
        if (!source || !wanted || wanted === importTypeOf(source.value)) continue;
        throw new UnsupportedImport(`importing "${source.value}" as ${wanted} is not available in slash`, loc.start);
      }
    },
  },
};

const transform = createJiti("/", { fsCache: false }).options.transform!;

/** Turns a module into the body of an async function, keeping its line numbers. */
export function compileToAsync(source: string, filename: string): string {
  const bundle = compileBundle(source, filename, true);
  if (bundle !== null) return bundle;
  const { code, error } = transform({
    source,
    filename,
    async: true,
    ts: isTypeScript(filename),
    jsx: filename.endsWith("x"),
    interopDefault: true,
    babel: { plugins: [replaceImportMeta, checkImportAttributes] },
  });
  if (!error) return code;
  const firstLine = messageOf(error).split("\n")[0]!;
  const reason = firstLine.replace(LEADING_FILE_NAME, "").replace(TRAILING_POSITION, "");
  throw new LocatedError(reason, filename, lineOfSyntaxError(error));
}
