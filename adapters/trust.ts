import { EXIT, Failure } from "../core/failure.ts";
import { shellQuote, visible } from "../core/text.ts";
import { boundaryOf, isSwitchedOn, type World } from "../core/world.ts";
import type { Context } from "./context.ts";
import { isRemembered, remember } from "./trust_store.ts";

export async function isTrusted({ world, trusted }: Context, project: string): Promise<boolean> {
  return trusted(project) || isSwitchedOn(world, "SLASH_TRUST") || await isRemembered(world, project);
}

function refusal(world: World, project: string, wants: string): Failure {
  const verb = project === (boundaryOf(world) ?? world.cwd) ? "slash trust" : `slash trust ${shellQuote(project)}`;
  const ways = `Run \`${verb}\` to allow that from now on, or for one call pass --trust or set SLASH_TRUST=1.`;
  return new Failure(`${wants}\n${ways}`, undefined, EXIT.needsTrust);
}

/** Returns if the project is trusted, or its user now says so on the terminal. */
export async function permit(context: Context, project: string, reasons: readonly string[]): Promise<void> {
  if (await isTrusted(context, project)) return;
  // Blank space is folded, so that a command cannot push a part of itself off the screen.
  const show = (reason: string) => `  ${reason.replace(/\s+/g, (blank) => blank.includes("\n") ? "\n      " : " ")}`;
  const wants = `${project} is not trusted, and this would:\n${reasons.map(show).join("\n")}`;
  const question = `slash: ${visible(wants)}\nTrust this project from now on? [y/N] `;
  const answer = await context.ask(question);
  if (answer === null) throw refusal(context.world, project, wants);
  if (!/^y(es)?$/i.test(answer)) throw refusal(context.world, project, "nothing was run or read.");
  await remember(context.world, project);
}
