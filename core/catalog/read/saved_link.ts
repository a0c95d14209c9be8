// Where git cannot make links, as on most Windows machines, it saves each as a file whose whole text is the link's path.
import { dirname, extname, isAbsolute, join } from "node:path";
import { type Asking, inspect, type PathInfo } from "../../base/questions.ts";

const LONGEST_PATH = 4096;
const ONE_LINE_TO_COMMAND_FILE = /^[^\n\0]+\.(?:md|toml)$/;
/** A text such as `Read notes.md` is a prompt, but nobody writes `../notes.md` as one. */
const ONLY_A_PATH = /^\.\.?\/\S+$/;

/** Whether a file's text is a link to a folder. */
export function* isSavedFolderLink(text: string, file: PathInfo): Asking<boolean> {
  if (text.length > LONGEST_PATH || !/^[^\n\0]+$/.test(text) || isAbsolute(text)) return false;
  return (yield* inspect(join(dirname(file.real), text)))?.kind === "folder";
}

/** Where a file leads if it is a link that was saved as text. Null if it is an ordinary file. */
export function* savedLinkTarget(text: string, file: PathInfo): Asking<PathInfo | "nowhere" | null> {
  if (text.length > LONGEST_PATH || !ONE_LINE_TO_COMMAND_FILE.test(text)) return null;
  if (isAbsolute(text) || extname(text) !== extname(file.real)) return null;
  const target = yield* inspect(join(dirname(file.real), text));
  if (target?.kind === "file") return target;
  return ONLY_A_PATH.test(text) ? "nowhere" : null;
}
