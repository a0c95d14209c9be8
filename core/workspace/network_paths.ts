// Windows signs in to a server as soon as a path such as `\\server\share` is looked at, and so hands the server a hash
// of the user's password. An untrusted project must not choose the server.
import { type Asking, inspect, isUsersOrTrusted, type PathInfo, warn } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";

/** The server and share of a normalised path. A device's path, such as `\\?\UNC\server`, matches too. */
const SHARE = /^\\\\[^\\]*\\?[^\\]*/;

function shareOf(path: string): string | undefined {
  return SHARE.exec(path)?.[0].toLowerCase();
}

/** Whether a normalised path lies on a network share, other than one that holds `folder`. */
export function isOnOtherShare(folder: string, path: string): boolean {
  const share = shareOf(path);
  return share !== undefined && share !== shareOf(folder);
}

/** Whether a file in this trust scope needs trust before a path that the file names is even looked at. */
export function* isForbiddenShare(trustScope: TrustScope, path: string): Asking<boolean> {
  return isOnOtherShare(trustScope.project, path) && !(yield* isUsersOrTrusted(trustScope));
}

/** What lies at a path that a file in this trust scope names. A forbidden share gives null and a warning. */
export function* inspectNamed(trustScope: TrustScope, path: string): Asking<PathInfo | null> {
  if (!(yield* isForbiddenShare(trustScope, path))) return yield* inspect(path);
  yield* warn(`${path} is on the network, and is looked for only after \`slash trust\``);
  return null;
}
