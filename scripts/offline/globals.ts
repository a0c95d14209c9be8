// Adds the parts of Deno 2 that slash needs and Deno 1.41 lacks. Only the offline build includes this file.
import { Buffer } from "node:buffer";
import process from "node:process";
import util from "node:util";
import { which } from "../../adapters/process/which.ts";

Object.assign(globalThis, { process, Buffer, global: globalThis });

function styleText(format: string | readonly string[], text: string): string {
  if (Deno.env.get("NO_COLOR")) return text;
  let styled = text;
  for (const name of [format].flat()) {
    const codes = util.inspect.colors[name];
    if (codes) styled = `\x1b[${codes[0]}m${styled}\x1b[${codes[1]}m`;
  }
  return styled;
}

Object.assign(util, { styleText });

/** Adds the option `detached`, which starts a program in a process group of its own. */
class Command extends Deno.Command {
  constructor(program: string, options: Deno.CommandOptions = {}) {
    // `setsid` becomes the program, so the child's id is its group's.
    const setsid = options.detached ? which("setsid") ?? which("setsid", "/usr/bin:/bin") : null;
    super(setsid ?? program, setsid ? { ...options, args: [program, ...options.args ?? []] } : options);
  }
}

Object.defineProperties(Deno, { Command: { value: Command }, build: { value: { ...Deno.build, standalone: true } } });
