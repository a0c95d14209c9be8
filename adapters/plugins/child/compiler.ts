import { createJiti } from "jiti/static";
import { messageOf } from "../../../core/base/failure.ts";
import { PlacedError } from "./blame.ts";

interface BabelPath {
  readonly node: { readonly meta: { readonly name: string } };
  readonly replaceWith: (node: object) => void;
}

/** jiti knows only Node's part of `import.meta`; Bun has more. */
const importMeta = {
  visitor: {
    MetaProperty(path: BabelPath) {
      if (path.node.meta.name === "import") path.replaceWith({ type: "Identifier", name: "__importMeta" });
    },
  },
};

interface ImportNode {
  readonly source?: { readonly value: string } | null;
  readonly attributes?: readonly { readonly value: { readonly value: string } }[] | null;
}

/** What the loader makes of a file, which goes by its name alone. */
function loadedType(specifier: string): string {
  if (specifier.endsWith(".json")) return "json";
  return /\.[cm]?[jt]sx?$/.test(specifier) ? "code" : "text";
}

/** Refuses an import attribute that asks for something else than the loader would give. */
const importAttributes = {
  visitor: {
    Program({ node }: { readonly node: { readonly body: readonly (ImportNode & { loc: { start: object } })[] } }) {
      for (const { source, attributes, loc } of node.body) {
        const wanted = attributes?.[0]?.value.value;
        if (!source || !wanted || wanted === loadedType(source.value)) continue;
        throw new UnsupportedImport(`importing "${source.value}" as ${wanted} is not available in slash`, loc.start);
      }
    },
  },
};

class UnsupportedImport extends Error {
  constructor(message: string, readonly loc: object) {
    super(message);
  }
}

const { options: { transform } } = createJiti("/", { fsCache: false });

/** Turns a module into the body of an async function, line for line. */
export function compile(source: string, filename: string): string {
  const { code, error } = transform!({
    source,
    filename,
    async: true,
    ts: /\.[cm]?tsx?$/.test(filename),
    jsx: filename.endsWith("x"),
    interopDefault: true,
    babel: { plugins: [importMeta, importAttributes] },
  });
  if (!error) return code;
  const reason = messageOf(error).split("\n")[0]!.replace(/^.*?: /, "").replace(/ \(\d+:\d+\):?$/, "");
  throw new PlacedError(reason, filename, Object(error).loc?.line ?? 1);
}
