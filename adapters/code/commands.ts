import { permit } from "../../core/ask.ts";
import { identityOfCode } from "../../core/catalog/entry.ts";
import { codeFilesOf } from "../../core/code/code_files.ts";
import type { CodeCommand, CodeFile, Inventory } from "../../core/code/protocol.ts";
import { suppliedTemplate } from "../../core/code/supplied_template.ts";
import { nameKey } from "../../core/command.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Request } from "../../core/plan/plan.ts";
import { requireWithinLimit } from "../../core/render.ts";
import { type Outcome, textOf } from "../../core/result.ts";
import { argumentsOf, lineOf } from "../../core/template/arguments.ts";
import { paragraphs, trimTrailing } from "../../core/text.ts";
import { answer } from "../answer.ts";
import type { Context } from "../context.ts";
import { type Callable, openEntry } from "../resolve.ts";
import { callCode } from "./call_code.ts";
import { asCaller } from "./services.ts";
import { loadCode, type Loaded } from "./session.ts";

export type Search<T> = { readonly found: T; readonly loaded: Loaded } | {
  readonly found?: never;
  readonly loaded?: Loaded;
  readonly failed: string[];
  /** The files that were not searched, because their project is not trusted. */
  readonly withheld: CodeFile[];
};

/** Loads each host's code in turn, as far as trust allows, until `pick` finds what is wanted. */
export async function searchCode<T>(
  pick: (inventory: Inventory) => T | undefined,
  context: Context,
): Promise<Search<T>> {
  let [failed, withheld, loaded]: [string[], CodeFile[], Loaded | undefined] = [[], [], undefined];
  for (const host of context.hosts) {
    const code = await answer(codeFilesOf([host], context.world), context);
    withheld = withheld.concat(code.withheld);
    if (!code.files.length) continue;
    loaded = await loadCode(code.files, context);
    const found = pick(loaded);
    if (found) return { found, loaded };
    failed = failed.concat(loaded.failed);
  }
  return { failed, loaded, withheld };
}

export async function permitCode(withheld: readonly CodeFile[], context: Context): Promise<void> {
  const { owner } = withheld[0]!.ground;
  const reasons = withheld.filter(({ ground }) => ground.owner === owner).map(({ source }) => `load ${source}`);
  await answer(permit(owner, reasons), context);
}

export function findCodeCommand(name: string, context: Context): Promise<Search<CodeCommand>> {
  return searchCode(({ commands }) => commands.find((command) => nameKey(command.name) === nameKey(name)), context);
}

export async function openCodeCommand(command: CodeCommand, { child }: Loaded, context: Context): Promise<Callable> {
  const { name, file: { host, source }, seconds } = command;
  const what = `/${name}`;
  const invocationOf = (request: Request) => {
    const { words } = argumentsOf(request);
    return {
      host,
      name,
      gap: /^\s*/.exec(request.input.typed)![0] || " ",
      line: lineOf(words),
      words: words.map(({ text }) => text),
    };
  };

  if (command.template) {
    const expand = await openEntry(await answer(suppliedTemplate(command, context.world), context), context);
    return async (request) => {
      const result = await expand(request);
      const call = { ...invocationOf(request), prompt: textOf(result) };
      if (request.dryRun) return result;
      return {
        ...result,
        prompt: await callCode(
          { child, what, seconds: LIMITS.runSeconds },
          context,
          (turn) => child.call("rewrite", call, turn),
        ),
      };
    };
  }

  const outcomeOf = async (request: Request): Promise<Outcome> => {
    if (request.dryRun) {
      return { type: "output", output: `/${name} is code in ${source}, and was not run`, success: true };
    }
    const outcome = await asCaller(
      context,
      (caller) =>
        callCode(
          { child, what, seconds },
          context,
          (turn) => child.call("runCommand", { ...invocationOf(request), caller }, turn),
        ),
    );
    const { appended } = argumentsOf(request);
    requireWithinLimit([textOf(outcome), appended]);
    if (outcome.type === "output") return { ...outcome, output: trimTrailing(outcome.output, "\r\n") };
    return outcome.type === "prompt"
      ? { ...outcome, prompt: paragraphs(outcome.prompt.trim(), appended).trim() }
      : outcome;
  };
  const routing = { agent: context.agent ?? null, model: context.model ?? null, subtask: false };
  const callable: Callable = async (request) => ({
    ...identityOfCode(command),
    ...await outcomeOf(request),
    ...routing,
  });
  return Object.assign(callable, { code: command });
}

/** The end of a message about an unknown name, which a file that did not load might have had. */
export function describeFailed(failed: readonly string[]): string {
  return failed.length ? `\nIt may be in a file that did not load: ${failed.join(", ")}` : "";
}
