import { answer } from "../../../adapters/answer.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { paragraphs, trimTrailing } from "../../../core/base/text.ts";
import type { ExpandRequest } from "../../../core/expand/plan.ts";
import { requireWithinLimit } from "../../../core/expand/render.ts";
import { identityOfCode } from "../../../core/model/entry.ts";
import type { CodeCommand } from "../../../core/model/plugin_protocol.ts";
import { type Outcome, textOf } from "../../../core/model/result.ts";
import { routingByOverrides } from "../../../core/model/routing.ts";
import { suppliedTemplate } from "../../../core/plugins/supplied_template.ts";
import { argumentsOf, lineOf } from "../../../core/template/arguments.ts";
import type { Context } from "../context.ts";
import { type Callable, openEntry } from "../expand.ts";
import { callCode } from "./call_code.ts";
import { asCaller, type CallOther } from "./services.ts";
import type { Loaded } from "./session.ts";

export async function openCodeCommand(
  command: CodeCommand,
  { child }: Loaded,
  callOther: CallOther,
  context: Context,
): Promise<Callable> {
  const { name, file: { host, source }, seconds } = command;
  const what = `/${name}`;
  const invocationOf = (request: ExpandRequest) => {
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
    const expand = await openEntry(
      await answer(suppliedTemplate(command, context.hosts, context.workspace), context),
      context,
    );
    return async (request) => {
      const result = await expand(request);
      const call = { ...invocationOf(request), prompt: textOf(result) };
      if (context.dryRun) return result;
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

  const outcomeOf = async (request: ExpandRequest): Promise<Outcome> => {
    if (context.dryRun) {
      return { type: "output", output: `/${name} is code in ${source}, and was not run`, success: true };
    }
    const outcome = await asCaller(
      callOther,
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
  return async (request) => ({
    ...identityOfCode(command),
    ...await outcomeOf(request),
    ...routingByOverrides(context),
  });
}
