import { basename, join } from "node:path";
import { resolvePath } from "../../base/paths.ts";
import type { Bases } from "./patterns.ts";

/** Where pi keeps a package that its settings list. */
interface PackageSource {
  /** The same for two entries that name one package, whatever their versions. */
  readonly identity: string;
  readonly name: string;
  readonly path: string;
  /** True if the folder is one that pi has filled, and replaces in an update. */
  readonly isCopy: boolean;
}

const NPM = /^npm:\s*((?:@[^/@]+\/)?[^/@]+)/;
/** A repository after `git:`, or as an address. A user's name, a port, `.git` and a ref are no part of its folder. */
const GIT =
  /^(?:git:\s*(?!\/\/)(?:[a-z+]+:\/\/)?|(?:https?|ssh|git):\/\/)(?:[^/@]+@)?([^/:]+)(?::\d+(?=\/))?[/:]([^@#]+)/;

/** Reads an entry of `packages`, such as `npm:@acme/kit@1.0.0`, `git:example.com/acme/kit@v1` or a path. */
export function packageSource(source: string, { folder, home }: Bases): PackageSource {
  const [, npmName] = NPM.exec(source) ?? [];
  const [, server, repository] = GIT.exec(source) ?? [];
  const inNpm = npmName && `npm/node_modules/${npmName}`;
  const inGit = repository && `git/${server}/${repository.replace(/(\.git)?\/?$/, "")}`;
  const managed = inNpm ?? inGit;
  const path = managed ? join(folder, managed) : resolvePath(folder, source, home);
  return { identity: managed ?? path, name: basename(path), path, isCopy: Boolean(managed) };
}
