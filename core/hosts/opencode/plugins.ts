import { dirname, isAbsolute, join } from "node:path";
import { unescape } from "node:querystring";
import { asFailure } from "../../base/failure.ts";
import { isRecord } from "../../base/is_record.ts";
import { resolvePath } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted, warn } from "../../base/questions.ts";
import { compareText } from "../../base/text.ts";
import { jsonc } from "../../formats/libraries.ts";
import type { CodeFile } from "../../model/plugin_protocol.ts";
import { isPrivate } from "../../workspace/private_paths.ts";
import { readSource } from "../../workspace/read_source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { codeFile, entriesIn } from "../shared/code_files.ts";
import { type Configuration, configurations } from "./configuration.ts";

const SCRIPT = /\.[jt]s$/;

/** The file that stands for a plugin's folder; the folder itself where its package says which. */
function* entryOf(folder: string): Asking<string | null> {
  for (const name of ["server.ts", "server.js", "server.mjs", "package.json", "index.ts", "index.js"]) {
    if (yield* inspect(join(folder, name))) return name === "package.json" ? folder : join(folder, name);
  }
  return null;
}

function* filesInFolder(source: Configuration, workspace: Workspace): Asking<CodeFile[]> {
  const files: CodeFile[] = [];
  for (const name of (yield* inspect(source.path)) ? ["tool", "tools", "plugin", "plugins"] : []) {
    const api = name.startsWith("tool") ? "tools" : "plugin";
    for (const { path, isFolder } of yield* entriesIn(join(source.path, name))) {
      const entry = isFolder ? api === "plugin" && (yield* entryOf(path)) : SCRIPT.test(path) && path;
      if (entry) files.push(codeFile("opencode", api, entry, source, workspace));
    }
  }
  return files.sort((a, b) => compareText(a.path, b.path));
}

/** The items of `plugin` and `plugins` in a JSON file. One that cannot be read is warned of by whatever lists commands. */
function* listedIn(
  { path, trustScope, text }: Configuration,
  workspace: Workspace,
): Asking<{ items: unknown[]; from: string }> {
  const none = { items: [], from: path };
  const found = text ? null : yield* inspect(path);
  if (
    !text &&
    (!found ||
      (trustScope.kind === "project" && isPrivate(workspace, trustScope, found.real) &&
        !(yield* isTrusted(trustScope.owner))))
  ) {
    return none;
  }
  try {
    const file = text
      ? { path, source: path, trustScope, text }
      : yield* readSource(workspace, trustScope, path, found!);
    if (!file.text.includes('"plugin')) return none;
    const { fields: { values }, failure } = (yield* jsonc()).readJsonc(file);
    if (failure) throw failure;
    return { items: [values.plugin, values.plugins].filter(Array.isArray).flat(), from: file.source };
  } catch (error) {
    yield* warn(asFailure(error).message);
    return none;
  }
}

function* filesInJson(source: Configuration, disabled: string[], workspace: Workspace): Asking<CodeFile[]> {
  const files: CodeFile[] = [];
  const { items, from } = yield* listedIn(source, workspace);
  for (const item of items) {
    const [written, options] = isRecord(item) ? [item.package, item.options] : Array.isArray(item) ? item : [item];
    const name = String(written).replace(/^file:\/\/(.*)/, (_, path) => unescape(path));
    if (name.startsWith("-")) {
      // An untrusted project must not turn off a plugin that guards the user's tools.
      if (source.trustScope.kind === "user" || (yield* isTrusted(source.trustScope.owner))) {
        disabled.push(name.slice(1));
      }
    } else if (isAbsolute(name) || /^(\.\.?|~)\//.test(name)) {
      const path = resolvePath(source.text ? workspace.cwd : dirname(source.path), name, workspace.home);
      const entry = (yield* inspect(path))?.kind === "folder" ? yield* entryOf(path) : path;
      files.push({ ...codeFile("opencode", "plugin", entry ?? path, source, workspace), options });
    } else yield* warn(`${from}: the plugin "${name}" is left out, since slash downloads no packages`);
  }
  return files;
}

/** The user's files and then the project's, in each the tool files first: of two tools with one name the later wins. */
export function* findPlugins(workspace: Workspace): Asking<CodeFile[]> {
  const disabled: string[] = [];
  const byPath = new Map<string, CodeFile>();
  for (const source of configurations(workspace).reverse()) {
    for (
      const file of yield* source.isFolder ? filesInFolder(source, workspace) : filesInJson(source, disabled, workspace)
    ) {
      const earlier = byPath.get(file.path);
      const mayGiveOptions = earlier?.trustScope.kind !== "user" || file.trustScope.kind === "user";
      byPath.set(
        file.path,
        earlier ? { ...earlier, options: (mayGiveOptions && file.options) || earlier.options } : file,
      );
    }
  }
  const rank = ({ api, trustScope }: CodeFile) => Number(trustScope.kind === "project") * 2 + Number(api === "plugin");
  return Array.from(byPath.values(), (file) => ({ ...file, disabled })).sort((a, b) => rank(a) - rank(b));
}
