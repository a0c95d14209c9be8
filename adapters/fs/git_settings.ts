// Finds what git's own settings say, without asking git.
import { dirname, join, resolve } from "node:path";
import { resolvePath } from "../../core/base/paths.ts";
import type { GitSettings } from "../../core/base/questions.ts";
import { isOnOtherShare } from "../../core/workspace/network_paths.ts";
import { configHome, type Environment, pathFrom } from "../../core/workspace/workspace.ts";
import type { DiskView } from "./disk_view.ts";

/** A line of a configuration file. The groups are the section that it opens, its key, and its value. */
const CONFIG_LINE = /^\s*(?:\[([^\]]*)\])?\s*(?:([\w-]+)\s*=\s*((?:"[^"]*"|[^"#;])*))?/;
/** Git's own limit, which also ends a loop of files that include each other. */
const DEEPEST_INCLUDE = 10;

/** A key such as `core.editor`, and its value. */
type Setting = [key: string, value: string];

/** The settings of a configuration file and the files that it includes, in order. Only an accepted value counts. */
function readConfig(
  path: string,
  home: string,
  disk: DiskView,
  accepts: (value: string) => boolean,
  depth = 0,
): Setting[] {
  const reading = disk.read(path);
  if (!("text" in reading)) return [];
  let section = "";
  return reading.text.split("\n").flatMap((line) => {
    const [, opened, name, written = ""] = CONFIG_LINE.exec(line)!;
    section = opened ?? section;
    if (!name) return [];
    const key = `${section}.${name}`.toLowerCase();
    const value = written.trim().replaceAll('"', "").replaceAll("\\\\", "\\");
    if (!accepts(value)) return [];
    if (key !== "include.path" || depth >= DEEPEST_INCLUDE) return [[key, value]];
    return readConfig(resolvePath(dirname(path), value, home), home, disk, accepts, depth + 1);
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
  const usersFiles = [
    pathFrom(environment, "GIT_CONFIG_SYSTEM") ?? "/etc/gitconfig",
    ...namedUserFile ? [namedUserFile] : [join(userFolder, "config"), join(home, ".gitconfig")],
  ];
  // An archive can bring the repository's own settings, so they must not choose a server.
  const namesNoServer = (value: string) => !isOnOtherShare(records, resolve(records, value));
  const config = new Map([
    ...usersFiles.flatMap((path) => readConfig(path, home, disk, () => true)),
    ...disk.inspect(records) ? readConfig(join(records, "config"), home, disk, namesNoServer) : [],
  ]);
  const globalFile = config.get("core.excludesfile") ?? join(userFolder, "ignore");
  const checkout = config.get("core.worktree");
  return {
    checkout: checkout && resolve(records, checkout),
    excludeFiles: [resolvePath(project, globalFile, home), join(records, "info", "exclude")],
    ignoresCase: /^(?:true|yes|on|1)$/i.test(config.get("core.ignorecase") ?? ""),
  };
}
