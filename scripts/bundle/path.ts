// Stands in for `node:path` in the bundle, because loading any of Node's modules adds half to the start of Deno 2.
import type NodePath from "node:path";
import library from "path-browserify";

/** The library is a copy of Node's functions for POSIX paths. */
export const posix: typeof NodePath.posix = library;

const native = Deno.build.os === "windows" ? globalThis.process.getBuiltinModule("node:path") : posix;

export const { basename, delimiter, dirname, extname, isAbsolute, join, normalize, relative, resolve, sep } = native;
