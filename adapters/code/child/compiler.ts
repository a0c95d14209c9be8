import { createJiti } from "jiti/static";
import { messageOf } from "../../../core/failure.ts";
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
    babel: { plugins: [importMeta] },
  });
  if (!error) return code;
  const reason = messageOf(error).split("\n")[0]!.replace(/^.*?: /, "").replace(/ \(\d+:\d+\):?$/, "");
  throw new PlacedError(reason, filename, Object(error).loc?.line ?? 1);
}
