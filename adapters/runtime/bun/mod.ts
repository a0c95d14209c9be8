import { basename, dirname, resolve } from "node:path";
import process from "node:process";
import { which } from "../../process/which.ts";
import { BunFile, writeFile } from "./file.ts";
import { refuse } from "./refuse.ts";
import { createShell } from "./shell.ts";
import { hasFolder, spawn, spawnSync } from "./spawn.ts";

/** `Bun.which`. A name with a folder in it is not looked for on `PATH`. */
function findProgram(program: string, options: { PATH?: string; cwd?: string } = {}): string | null {
  if (!hasFolder(program)) return which(program, options.PATH);
  const path = resolve(options.cwd ?? ".", program);
  return which(basename(path), dirname(path));
}

function sleep(time: number | Date): Promise<void> {
  const milliseconds = time instanceof Date ? time.getTime() - Date.now() : time;
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

const IMPLEMENTED = {
  $: createShell(),
  file: (path: unknown) => new BunFile(path),
  write: writeFile,
  spawn,
  spawnSync,
  which: findProgram,
  sleep,
  env: process.env,
  readableStreamToText: (stream: ReadableStream) => new Response(stream).text(),
};

/** Code reads these to find out what kind of object it has, so they must be plainly undefined. */
const PROBED_NAMES = new Set(["then", "default", "__esModule", "toJSON", "version"]);

/** A value that throws when it is called or constructed, or when one of its properties is read. */
function unavailableMember(name: string): unknown {
  const fail = () => refuse(`Bun.${name}`);
  return new Proxy(function () {}, { apply: fail, construct: fail, get: fail });
}

/** The part of Bun's API that tools rely on. Using any other part throws an error that names it. */
export const Bun: object = new Proxy(IMPLEMENTED, {
  get(implemented, key) {
    if (key in implemented || typeof key === "symbol" || PROBED_NAMES.has(key)) return Reflect.get(implemented, key);
    return unavailableMember(key);
  },
});
