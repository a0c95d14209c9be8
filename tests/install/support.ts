import { mod, outputs } from "../support/code.ts";
import { project } from "../support/project.ts";

export const fresh = () =>
  project({ "/greet": "Greet $1", "~/.letta/mods/a.ts": mod(outputs("shout", "(ctx.args as string).toUpperCase()")) });

/** Has one way to call slash do each kind of work in a `fresh` project. */
export function assertWorks(here, slash) {
  here.shell(`${slash} list`).prints("greet\tGreet $1\nshout\tAbout shout");
  here.shell(`${slash} greet Ada`).prints("Greet Ada");
  here.shell(`${slash} shout hi`).prints("HI");
  here.shell(`${slash} tool execute '6 * 7'`).prints("42");
}
