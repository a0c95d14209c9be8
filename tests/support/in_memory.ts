import { basename, dirname, join, resolve, sep } from "node:path";
import { checksum } from "../../adapters/fs/checksum.ts";
import { findEntry } from "../../core/catalog/find_entry.ts";
import { expand as expandCommand } from "../../core/expand/expand.ts";
import { plan } from "../../core/expand/plan.ts";
import { readKey } from "../../core/expand/render.ts";
import { HOSTS } from "../../core/hosts/mod.ts";

/** A path of the world in memory, as this system spells it: `/p/a` is `C:\p\a` on Windows. */
export const native = (path) => resolve("/p", path);

/** The reverse of `native`, for each such path in a text. */
export function portable(text) {
  return sep === "/" ? text : text?.replace(/\b[A-Z]:(\\\S*)/g, (_, path) => path.replaceAll(sep, "/"));
}

/** The workspace with other folders. The first is the current one. */
export function workspaceIn(folders, repository) {
  return {
    ...WORKSPACE,
    cwd: native(folders[0]),
    folders: folders.map(native),
    repository: repository && native(repository),
  };
}

/** A repository at `/p`, and a home folder at `/home`. */
export const WORKSPACE = {
  cwd: native("/p"),
  home: native("/home"),
  os: "linux",
  env: () => undefined,
  hostFolders: new Set(HOSTS.flatMap((host) => host.hiddenFolders)),
  repository: native("/p"),
  folders: [native("/p")],
};

/** Where each host's command `go` lies, and how its template is written there. */
export const GO = {
  opencode: (text) => ({ ".opencode/commands/go.md": text }),
  forge: (text) => ({ ".forge/commands/go.md": text }),
  letta: (text) => ({ ".commands/go.md": text }),
  claude: (text) => ({ ".claude/commands/go.md": text }),
  gemini: (text) => ({ ".gemini/commands/go.toml": `prompt = ${JSON.stringify(text).replaceAll("\x7f", "\\u007f")}` }),
  codex: (text) => ({ ".codex/prompts/go.md": text }),
  cursor: (text) => ({ ".cursor/commands/go.md": text }),
  copilot: (text) => ({ ".github/prompts/go.prompt.md": text }),
  skills: (text) => ({ ".agents/skills/go/SKILL.md": text }),
  pi: (text) => ({ ".pi/prompts/go.md": text }),
  qwen: (text) => ({ ".qwen/commands/go.md": text }),
  kilo: (text) => ({ ".kilo/commands/go.md": text }),
  cline: (text) => ({ ".clinerules/workflows/go.md": text }),
};

const MOST_LINKS = 40;

/**
 * A file system made of a map from paths to contents: a text, an object to be JSON, or `{ link: target }`. The folders
 * in `unlistable` cannot be listed. One that `ignoresCase` ignores Unicode form too, as a Mac's does.
 */
function fileSystem(files, unlistable, ignoresCase) {
  const nodes = new Map(Object.entries(files).map(([name, content]) => [native(name), content]));
  const isLink = (path) => typeof nodes.get(path)?.link === "string";
  const below = (folder) => [...nodes.keys()].filter((path) => path.startsWith(join(folder, "/")));

  function kindOf(path) {
    if (nodes.has(path)) return isLink(path) ? "link" : "file";
    return below(path).length ? "folder" : null;
  }

  const namesIn = (folder) => below(folder).map((each) => each.slice(join(folder, "/").length).split(sep)[0]);
  const fold = (name) => name.normalize("NFD").toLowerCase();
  const savedName = (folder, name) => ignoresCase && namesIn(folder).find((each) => fold(each) === fold(name)) || name;

  /** Null for a loop of links. */
  function realPath(path, linksLeft = MOST_LINKS) {
    if (path === dirname(path)) return path;
    const folder = realPath(dirname(path), linksLeft);
    const own = folder && join(folder, savedName(folder, basename(path)));
    if (!isLink(own)) return own;
    return linksLeft ? realPath(resolve(folder, nodes.get(own).link), linksLeft - 1) : null;
  }

  return {
    inspect({ path }) {
      const real = realPath(resolve(path));
      return real && kindOf(real) && { real, kind: kindOf(real) };
    },
    list({ path }) {
      const real = realPath(resolve(path));
      if (unlistable.some((name) => native(name) === real)) {
        return { problem: "cannot be listed: permission denied" };
      }
      const names = real ? namesIn(real) : [];
      return { entries: [...new Set(names)].sort().map((name) => ({ name, kind: kindOf(join(real, name)) })) };
    },
    read({ path }) {
      const content = nodes.get(realPath(resolve(path))) ?? "";
      return { text: typeof content === "string" ? content : JSON.stringify(content) };
    },
  };
}

/**
 * Answers the core's questions from memory, with no I/O. Paths in `files` start from the project. There is no git, and
 * no terminal unless `reply` is what its user would type.
 */
export function inMemory(files, { trusted = true, reply = null, unlistable = [], ignoresCase = false } = {}) {
  const asked = [];
  const warnings = [];
  const remembered = new Set();
  const replies = {
    ...fileSystem(files, unlistable, ignoresCase),
    checksum: ({ text }) => checksum(text),
    checksumFile: ({ path }) => ({ sum: checksum(replies.read({ path }).text), canRun: false }),
    readContents: ({ reads }) => new Map(reads.map((read) => [readKey(read), replies.read({ path: read.real })])),
    git: () => null,
    gitSettings: ({ project }) => ({ excludeFiles: [join(project, ".git/info/exclude")], ignoresCase: false }),
    isTrusted: ({ project }) => trusted || remembered.has(project),
    rememberTrust: ({ project }) => remembered.add(project),
    askUser: () => reply,
    warn: ({ message }) => warnings.push(message),
    moment: () => ({ local: "2026-01-02 03:04:05 +00:00", iso: "", id: "" }),
    load: ({ load }) => load(),
  };

  async function answer(asking, moreReplies = {}) {
    const allReplies = { ...replies, ...moreReplies };
    let step = asking.next();
    while (!step.done) {
      asked.push(step.value);
      step = asking.next(await allReplies[step.value.kind](step.value));
    }
    return step.value;
  }

  /** Opens `go`, and has `step` work on a call of it with a typed line or with words. */
  async function call(step, input, { hosts = HOSTS, piped = null, name = "go", workspace = WORKSPACE }) {
    const { entry } = await answer(findEntry(name, hosts, workspace));
    const command = await answer(entry.definition.open());
    const given = typeof input === "string" ? { typed: input, words: [] } : { typed: "", words: input };
    return step(entry, command, { input: given, piped }, workspace);
  }

  /** The plan of `go`. */
  const planOf = async (input = [], options = {}) => answer(await call(plan, input, options));

  /** The prompt of `go`, with its paths `portable`. A block gives `output(run)`. */
  async function expand(input = [], { output = (run) => `«${run.block.command.raw}»`, ...options } = {}) {
    const step = (entry, command, request, workspace) =>
      expandCommand(entry, command, request, { workspace, chain: [] });
    const runBlocks = ({ runs }) => new Map(runs.map((run) => [run.block, { output: output(run), status: 0 }]));
    return portable((await answer(await call(step, input, options), { runBlocks })).prompt);
  }

  return { answer, asked, warnings, planOf, expand };
}
