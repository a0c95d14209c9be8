// What Deno 1.41 lacks of Deno 2. Only the offline build includes this file.
import { Buffer } from "node:buffer";
import process from "node:process";
import { which } from "../../adapters/which.ts";

Object.assign(globalThis, { process, Buffer, global: globalThis });

class Command extends Deno.Command {
  constructor(program: string, options: Deno.CommandOptions = {}) {
    // `setsid` becomes the program, so the child's id is its group's.
    const setsid = options.detached ? which("setsid") : null;
    super(setsid ?? program, setsid ? { ...options, args: [program, ...options.args ?? []] } : options);
  }
}

Object.defineProperties(Deno, { Command: { value: Command }, build: { value: { ...Deno.build, standalone: true } } });
