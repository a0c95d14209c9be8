import { dirname, isAbsolute, join } from "node:path";
import { isRecord } from "../../base/is_record.ts";
import { resolvePath } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted, warn } from "../../base/questions.ts";
import { compareText } from "../../base/text.ts";
import type { CodeFile } from "../../model/plugin_protocol.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { codeFile, entriesIn } from "../shared/code_files.ts";
import { type Configuration, configurations, readJsonIfMentions } from "./configuration.ts";
import { findPackage, packageEntry } from "./packages.ts";

const SCRIPT = /\.[jt]s$/;
const CODE_FOLDERS = { tool: "tools", tools: "tools", plugin: "plugin", plugins: "plugin" } as const;

/** One item of `plugin` or `plugins` in a JSON file. */
interface ListedPlugin {
  /** A path, a package, or `-` and the id of a plugin to turn off. */
  readonly name: string;
  readonly options: unknown;
}

/** The file that stands for a plugin's folder. Where a `package.json` names that file, this is the folder. */
function* entryOf(folder: string): Asking<string | null> {
  for (const name of ["server.ts", "server.js", "server.mjs", "package.json", "index.ts", "index.js"]) {
    if (yield* inspect(join(folder, name))) return name === "package.json" ? folder : join(folder, name);
  }
  return null;
}

function* filesInFolder(configuration: Configuration, workspace: Workspace): Asking<CodeFile[]> {
  if (!(yield* inspect(configuration.path))) return [];
  const files: CodeFile[] = [];
  for (const [name, api] of Object.entries(CODE_FOLDERS)) {
    for (const { path, isFolder } of yield* entriesIn(join(configuration.path, name))) {
      let entry: string | null = null;
      if (!isFolder && SCRIPT.test(path)) entry = path;
      if (isFolder && api === "plugin") entry = yield* entryOf(path);
      if (entry) files.push(codeFile("opencode", api, entry, configuration, workspace));
    }
  }
  return files.sort((a, b) => compareText(a.path, b.path));
}

/** Unlike `decodeURIComponent`, this leaves a stray `%` as it is. */
function percentDecoded(text: string): string {
  return new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get("text")!;
}

/** An item is a name, a pair of a name and options, or a map with `package` and `options`. */
function parseItem(item: unknown): ListedPlugin {
  const [written, options] = isRecord(item) ? [item.package, item.options] : [item].flat();
  return { name: String(written).replace(/^file:\/\/(.*)/, (_, path) => percentDecoded(path)), options };
}

function* fileAtPath(written: string, configuration: Configuration, workspace: Workspace): Asking<CodeFile> {
  const path = resolvePath(configuration.text ? workspace.cwd : dirname(configuration.path), written, workspace.home);
  const entry = (yield* inspect(path))?.kind === "folder" ? yield* entryOf(path) : null;
  return codeFile("opencode", "plugin", entry ?? path, configuration, workspace);
}

function* fileOfPackage(
  written: string,
  source: string,
  configuration: Configuration,
  workspace: Workspace,
): Asking<CodeFile | null> {
  const installed = yield* findPackage(written, configuration, workspace);
  if (!installed) {
    yield* warn(
      `${source}: the plugin "${written}" is left out, since it is not installed and slash downloads no packages; start OpenCode once`,
    );
    return null;
  }
  const { name, folder } = installed;
  const entry = yield* packageEntry(folder.path, workspace);
  if (!entry) return null;
  return {
    ...codeFile("opencode", "plugin", entry, folder, workspace),
    origin: { kind: "plugin", name, root: folder.path, isCopy: true },
  };
}

/** The plugins that a JSON file lists. The ids that it turns off are added to `disabled`. */
function* filesInJson(configuration: Configuration, disabled: string[], workspace: Workspace): Asking<CodeFile[]> {
  const fields = yield* readJsonIfMentions(configuration, '"plugin', workspace);
  if (!fields) return [];
  const { trustScope } = configuration;
  const files: CodeFile[] = [];
  const items = [fields.values.plugin, fields.values.plugins].filter(Array.isArray).flat();
  for (const { name, options } of items.map(parseItem)) {
    if (name.startsWith("-")) {
      // An untrusted project must not turn off a plugin that guards the user's tools.
      if (trustScope.kind === "user" || (yield* isTrusted(trustScope.owner))) disabled.push(name.slice(1));
      continue;
    }
    const file = isAbsolute(name) || /^(\.\.?|~)\//.test(name)
      ? yield* fileAtPath(name, configuration, workspace)
      : yield* fileOfPackage(name, fields.file.source, configuration, workspace);
    if (file) files.push({ ...file, options });
  }
  return files;
}

/** A file that is named twice loads once, with the later options. A project cannot give options to the user's plugin. */
function merged(earlier: CodeFile, later: CodeFile): CodeFile {
  const mayGiveOptions = earlier.trustScope.kind !== "user" || later.trustScope.kind === "user";
  return mayGiveOptions && later.options ? { ...earlier, options: later.options } : earlier;
}

function loadingRank({ api, trustScope }: CodeFile): number {
  return (trustScope.kind === "project" ? 2 : 0) + (api === "plugin" ? 1 : 0);
}

/** The user's files and then the project's, in each the tool files first. Of two tools with one name the later wins. */
export function* findPlugins(workspace: Workspace): Asking<CodeFile[]> {
  const disabled: string[] = [];
  const byPath = new Map<string, CodeFile>();
  for (const configuration of configurations(workspace).reverse()) {
    const files = configuration.isFolder
      ? yield* filesInFolder(configuration, workspace)
      : yield* filesInJson(configuration, disabled, workspace);
    for (const file of files) {
      const earlier = byPath.get(file.path);
      byPath.set(file.path, earlier ? merged(earlier, file) : file);
    }
  }
  return Array.from(byPath.values(), (file) => ({ ...file, disabled })).sort((a, b) => loadingRank(a) - loadingRank(b));
}
