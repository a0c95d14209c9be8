// Git Bash rewrites each argument that looks like a Unix path, as it starts a Windows program. The launcher of the npm
// package turns that off, so slash converts the paths that are its own. A compiled slash has no launcher.
import { inspectPath } from "../../adapters/fs/files.ts";
import { windowsPath } from "../../adapters/process/cygpath.ts";
import { usageError } from "../../core/base/failure.ts";
import { oneLine } from "../../core/base/text.ts";
import type { Call } from "../../core/cli/parse/parse_call.ts";

const STARTS_WITH_DRIVE = /^[A-Z]:\//;
const HOLDS_DRIVE = /\b[A-Z]:\//;
/** `/review` is a name, whatever lies at the top of Git's folder. */
const HAS_TWO_SLASHES = /^\/[^/]+\//;
/** The end of a command file's path. A typed line such as `/review a.md` has a space there. */
const COMMAND_FILE = /\/[^\s/]+\.(md|toml)$/;

/** Git Bash turns `/api/users` into a path in Git's own folder, so such a path that leads nowhere was rewritten. */
function isRewritten(argument: string): boolean {
  if (!HOLDS_DRIVE.test(argument)) return false;
  const gitFolder = windowsPath("/");
  const start = gitFolder === "/" ? -1 : argument.indexOf(gitFolder);
  return start >= 0 && !inspectPath(argument.slice(start));
}

/** Refuses a command's name or argument that Git Bash has rewritten, since the prompt would be wrong. */
function requireAsTyped(operands: readonly string[]): void {
  const [name = ""] = operands;
  const isNameRewritten = STARTS_WITH_DRIVE.test(name) && !COMMAND_FILE.test(name) && !inspectPath(name);
  const rewritten = isNameRewritten ? name : operands.find(isRewritten);
  if (!rewritten) return;
  throw usageError(
    `Git Bash has turned a word that starts with / into "${oneLine(rewritten)}"; ` +
      `${isNameRewritten ? "leave the / off the name, or " : ""}put MSYS2_ARG_CONV_EXCL='*' before slash`,
  );
}

/** Whether a verb's first operand names a folder or a command's file. Anything else is a name, or a word to search for. */
function isOwnPath(operand: string, verb: Call["verb"]): boolean {
  const mayBeFolder = (verb === "list" || verb === "show") && HAS_TWO_SLASHES.test(operand);
  const mayBeFile = (verb === "run" || verb === "show") && /\.(md|toml)$/.test(operand);
  const found = mayBeFolder || mayBeFile ? inspectPath(windowsPath(operand)) : null;
  return found !== null && (mayBeFile || found.kind === "folder");
}

function operandsOf({ verb, operands }: Call): readonly string[] {
  if (verb === "check" || verb === "trust") return operands.map(windowsPath);
  if (verb === "convert") return operands.map((each) => HAS_TWO_SLASHES.test(each) ? windowsPath(each) : each);
  if (verb === null || verb === "run" || verb === "show") requireAsTyped(operands);
  const [first = "", ...words] = operands;
  return isOwnPath(first, verb) ? [windowsPath(first), ...words] : operands;
}

/** A call that was typed in Git Bash, with the paths that Windows knows. */
export function fromGitBash(call: Call): Call {
  const { directory } = call.options;
  const options = directory ? { ...call.options, directory: windowsPath(directory) } : call.options;
  return { ...call, options, operands: operandsOf(call) };
}
