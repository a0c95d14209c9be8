// Stands for `node:util` in the offline build, where a library imports the `styleText` that Deno 1.41 lacks.
import { inspect } from "node:util";

export * from "node:util";

export function styleText(format: string | readonly string[], text: string): string {
  const codes = Deno.env.get("NO_COLOR")
    ? []
    : [format].flat().flatMap((name) => inspect.colors[name] ? [inspect.colors[name]] : []);
  return codes.reduce((styled, [on, off]) => `\x1b[${on}m${styled}\x1b[${off}m`, text);
}
