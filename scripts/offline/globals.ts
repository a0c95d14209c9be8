// What Deno 1.41 lacks of Deno 2. Only the offline build includes this file.
import { Buffer } from "node:buffer";
import process from "node:process";
import util from "node:util";
import { which } from "../../adapters/process/which.ts";

Object.assign(globalThis, { process, Buffer, global: globalThis });

function styleText(format: string | readonly string[], text: string): string {
  const codes = Deno.env.get("NO_COLOR") ? [] : [format].flat().map((name) => util.inspect.colors[name]);
  return codes.reduce((styled, code) => code ? `\x1b[${code[0]}m${styled}\x1b[${code[1]}m` : styled, text);
}

Object.assign(util, { styleText });

class Command extends Deno.Command {
  constructor(program: string, options: Deno.CommandOptions = {}) {
    // `setsid` becomes the program, so the child's id is its group's.
    const setsid = options.detached ? which("setsid") ?? which("setsid", "/usr/bin:/bin") : null;
    super(setsid ?? program, setsid ? { ...options, args: [program, ...options.args ?? []] } : options);
  }
}

Object.defineProperties(Deno, { Command: { value: Command }, build: { value: { ...Deno.build, standalone: true } } });
