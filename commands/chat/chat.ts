import { which } from "../../adapters/process/which.ts";
import { type Destination, destinationOf, plainJob } from "../../core/agents/jobs.ts";
import { Failure, usageError } from "../../core/base/failure.ts";
import type { Call } from "../../core/cli/parse_call.ts";
import { TARGETS } from "../../core/hosts/mod.ts";
import type { Context } from "../pipeline/context.ts";
import { talk } from "./talk.ts";

function firstInstalled(): Destination {
  const programs = TARGETS.map(({ acp }) => acp?.(plainJob("", {}), { systemFile: "", version: "" }).argv[0]);
  const target = TARGETS[programs.findIndex((program) => program && which(program))];
  if (!target) {
    throw new Failure(
      `no agent to talk to: install one of ${programs.filter(Boolean).join(", ")}, or name a command line with --to`,
    );
  }
  return target;
}

export async function chat({ options }: Call, context: Context): Promise<number> {
  if (context.dryRun) throw usageError("a chat is with a real agent, so it has no --dry-run");
  const status = await talk(options.to ? destinationOf(options.to, TARGETS) : firstInstalled(), context);
  // Someone at a terminal has seen each failure and gone on; a script has not.
  return Deno.stdin.isTerminal() ? 0 : status;
}
