// Finds what git's own settings say, without asking git.
import { dirname, join, resolve } from "node:path";
import { resolvePath } from "../../core/base/paths.ts";
import type { GitSettings } from "../../core/base/questions.ts";
import { configHome, type Environment, pathFrom } from "../../core/workspace/workspace.ts";
import type { DiskView } from "./disk_view.ts";

/** A line of a configuration file. The groups are the section that it opens, its key, and its value. */
const CONFIG_LINE = /^\s*(?:\[([^\]]*)\])?\s*(?:([\w-]+)\s*=\s*((?:"[^"]*"|[^"#;])*))?/;
/** Git's own limit, which also ends a loop of files that include each other. */
const DEEPEST_INCLUDE = 10;

/** The settings of a configuration file and the files that it includes, in order, with keys such as `core.editor`. */
function readConfig(path: string, home: string, disk: DiskView, depth = 0): [key: string, value: string][] {
  const reading = disk.read(path);
  if (!("text" in reading)) return [];
  let section = "";
  return reading.text.split("\n").flatMap((line) => {
    const [, opened, name, written = ""] = CONFIG_LINE.exec(line)!;
    section = opened ?? section;
    if (!name) return [];
    const key = `${section}.${name}`.toLowerCase();
    const value = written.trim().replaceAll('"', "").replaceAll("\\\\", "\\");
    if (key !== "include.path" || depth >= DEEPEST_INCLUDE) return [[key, value]];
    return readConfig(resolvePath(dirname(path), value, home), home, disk, depth + 1);
  });
}

export function readGitSettings(
  project: string,
  records: string,
  environment: Environment,
  disk: DiskView,
): GitSettings {
  const { home } = environment;
  const userFolder = join(configHome(environment), "git");
  const namedUserFile = pathFrom(environment, "GIT_CONFIG_GLOBAL");
  const configFiles = [
    pathFrom(environment, "GIT_CONFIG_SYSTEM") ?? "/etc/gitconfig",
    ...namedUserFile ? [namedUserFile] : [join(userFolder, "config"), join(home, ".gitconfig")],
    ...disk.inspect(records) ? [join(records, "config")] : [],
  ];
  const config = new Map(configFiles.flatMap((path) => readConfig(path, home, disk)));
  const globalFile = config.get("core.excludesfile") ?? join(userFolder, "ignore");
  const checkout = config.get("core.worktree");
  return {
    checkout: checkout && resolve(records, checkout),
    excludeFiles: [resolvePath(project, globalFile, home), join(records, "info", "exclude")],
    ignoresCase: /^(?:true|yes|on|1)$/i.test(config.get("core.ignorecase") ?? ""),
  };
}
