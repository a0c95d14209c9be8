// What differs between the systems that the tests run on. Each condition is the options of a test, and skips the test on
// a system that lacks the thing. Linux has them all.
import { findShell } from "../../adapters/process/which.ts";

export const IS_WINDOWS = Deno.build.os === "windows";

/** On Windows, the `bash` on PATH may start WSL. The tests need the one that comes with Git, as slash does. */
export const BASH = IS_WINDOWS ? findShell() : "bash";

/** A path with forward slashes, which bash, JSON and Windows all take as it is. */
export const withSlashes = (path) => IS_WINDOWS ? path.replaceAll("\\", "/") : path;

/** On Windows, one process cannot send another a signal that can be caught, and there are no process groups. */
export const WITH_SIGNALS = { skip: IS_WINDOWS };

/** Windows has no owner, umask or bits for permissions. */
export const WITH_MODES = { skip: IS_WINDOWS };

/** The FIFOs of Git's bash are plain files to any other program. */
export const WITH_FIFOS = { skip: IS_WINDOWS };

/** Windows forbids control characters and `<>:"|?*\` in a file's name. */
export const WITH_ANY_NAME = { skip: IS_WINDOWS };

/** Windows has no `ps` that shows command lines, and the one in Git's bash lists only what that bash started. */
export const WITH_PS = { skip: IS_WINDOWS };

/** Windows has no `/dev/fd`, so slash's messages to users' code stay on its stdin there. */
export const WITH_DEV_FD = { skip: IS_WINDOWS };

/** Windows has no `ulimit` for the size of a file. */
export const WITH_ULIMIT = { skip: IS_WINDOWS };

/** Windows does not look for its temporary folder in `TMPDIR`, and Git's bash mends a bad `TEMP`. */
export const WITH_TMPDIR = { skip: IS_WINDOWS };

/** Git's bash calls a folder `/c/a` where other programs say `C:\a`, so a script cannot find its own path in their output. */
export const WITH_SHELL_PATHS = { skip: IS_WINDOWS };

/** Shell that prints the current folder as `withSlashes` spells it. Git's bash would say `/c/a` for `C:/a`. */
export const PWD = IS_WINDOWS ? "pwd -W" : "pwd";

/** Shell for a process's id as the system knows it, from one such as `$$`. Git's bash has ids of its own. */
export const pidOf = (id) => IS_WINDOWS ? `$(</proc/${id}/winpid)` : id;
