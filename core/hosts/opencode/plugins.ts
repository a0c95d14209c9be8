import { dirname, isAbsolute, join } from "node:path";
import { unescape } from "node:querystring";
import { type Asking, inspect, isTrusted, warn } from "../../ask.ts";
import { codeFile, entriesIn } from "../../code/code_files.ts";
import type { CodeFile } from "../../code/protocol.ts";
import { asFailure } from "../../failure.ts";
import { isRecord } from "../../formats/fields.ts";
import { jsonc } from "../../formats/libraries.ts";
import { isPrivate, readSource } from "../../guard.ts";
import { resolvePath } from "../../paths.ts";
import { compareText } from "../../text.ts";
import type { World } from "../../world.ts";
import { type Configuration, configurations } from "./configuration.ts";

const SCRIPT = /\.[jt]s$/;

/** The file that stands for a plugin's folder; the folder itself where its package says which. */
function* entryOf(folder: string): Asking<string | null> {
  for (const name of ["server.ts", "server.js", "server.mjs", "package.json", "index.ts", "index.js"]) {
    if (yield* inspect(join(folder, name))) return name === "package.json" ? folder : join(folder, name);
  }
  return null;
}

function* filesInFolder(source: Configuration, world: World): Asking<CodeFile[]> {
  const files: CodeFile[] = [];
  for (const name of (yield* inspect(source.path)) ? ["tool", "tools", "plugin", "plugins"] : []) {
    const api = name.startsWith("tool") ? "tools" : "plugin";
    for (const { path, isFolder } of yield* entriesIn(join(source.path, name))) {
      const entry = isFolder ? api === "plugin" && (yield* entryOf(path)) : SCRIPT.test(path) && path;
      if (entry) files.push(codeFile("opencode", api, entry, source, world));
    }
  }
  return files.sort((a, b) => compareText(a.path, b.path));
}

/** The items of `plugin` and `plugins` in a JSON file. One that cannot be read is warned of by whatever lists commands. */
function* listedIn({ path, ground, text }: Configuration, world: World): Asking<{ items: unknown[]; from: string }> {
  const none = { items: [], from: path };
  const found = text ? null : yield* inspect(path);
  if (
    !text &&
    (!found || (ground.scope === "project" && isPrivate(ground, found.real) && !(yield* isTrusted(ground.owner))))
  ) {
    return none;
  }
  try {
    const file = text ? { path, source: path, ground, text } : yield* readSource(world, ground, path, found!);
    if (!file.text.includes('"plugin')) return none;
    const { fields: { values }, failure } = (yield* jsonc()).readJsonc(file);
    if (failure) throw failure;
    return { items: [values.plugin, values.plugins].filter(Array.isArray).flat(), from: file.source };
  } catch (error) {
    yield* warn(asFailure(error).message);
    return none;
  }
}

function* filesInJson(source: Configuration, disabled: string[], world: World): Asking<CodeFile[]> {
  const files: CodeFile[] = [];
  const { items, from } = yield* listedIn(source, world);
  for (const item of items) {
    const [written, options] = isRecord(item) ? [item.package, item.options] : Array.isArray(item) ? item : [item];
    const name = String(written).replace(/^file:\/\/(.*)/, (_, path) => unescape(path));
    if (name.startsWith("-")) {
      // An untrusted project must not turn off a plugin that guards the user's tools.
      if (source.ground.scope === "user" || (yield* isTrusted(source.ground.owner))) disabled.push(name.slice(1));
    } else if (isAbsolute(name) || /^(\.\.?|~)\//.test(name)) {
      const path = resolvePath(source.text ? world.cwd : dirname(source.path), name, world.home);
      const entry = (yield* inspect(path))?.kind === "folder" ? yield* entryOf(path) : path;
      files.push({ ...codeFile("opencode", "plugin", entry ?? path, source, world), options });
    } else yield* warn(`${from}: the plugin "${name}" is left out, since slash downloads no packages`);
  }
  return files;
}

/** The user's files and then the project's, in each the tool files first: of two tools with one name the later wins. */
export function* findPlugins(world: World): Asking<CodeFile[]> {
  const disabled: string[] = [];
  const byPath = new Map<string, CodeFile>();
  for (const source of configurations(world).reverse()) {
    for (const file of yield* source.isFolder ? filesInFolder(source, world) : filesInJson(source, disabled, world)) {
      const earlier = byPath.get(file.path);
      const mayGiveOptions = earlier?.ground.scope !== "user" || file.ground.scope === "user";
      byPath.set(
        file.path,
        earlier ? { ...earlier, options: (mayGiveOptions && file.options) || earlier.options } : file,
      );
    }
  }
  const rank = ({ api, ground }: CodeFile) => Number(ground.scope === "project") * 2 + Number(api === "plugin");
  return Array.from(byPath.values(), (file) => ({ ...file, disabled })).sort((a, b) => rank(a) - rank(b));
}
