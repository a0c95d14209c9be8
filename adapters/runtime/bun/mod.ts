import process from "node:process";
import { which } from "../../process/which.ts";
import { BunFile, writeFile } from "./file.ts";
import { createShell } from "./shell.ts";
import { spawn, spawnSync } from "./spawn.ts";

const IMPLEMENTED = {
  $: createShell(),
  file: (path: string | URL) => new BunFile(path),
  write: writeFile,
  spawn,
  spawnSync,
  which: (program: string) => which(program),
  sleep: (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
  env: process.env,
  readableStreamToText: (stream: ReadableStream) => new Response(stream).text(),
};

/** Code reads these to find out what kind of object it has, so they must be plainly undefined. */
const PROBED_NAMES = new Set(["then", "default", "__esModule", "toJSON", "version"]);

/** A value that throws when it is called or constructed, or when one of its properties is read. */
function unavailableMember(name: string): unknown {
  function refuse(): never {
    throw new Error(`Bun.${name} is not available in slash`);
  }
  return new Proxy(function () {}, { apply: refuse, construct: refuse, get: refuse });
}

/** The part of Bun's API that tools rely on. Using any other part throws an error that names it. */
export const Bun: object = new Proxy(IMPLEMENTED, {
  get(implemented, key) {
    if (key in implemented || typeof key === "symbol" || PROBED_NAMES.has(key)) return Reflect.get(implemented, key);
    return unavailableMember(key);
  },
});
