import { answer } from "../../../adapters/answer.ts";
import type { ChildProcess } from "../../../adapters/plugins/child_process.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { paragraphs, trimTrailing } from "../../../core/base/text.ts";
import type { ExpandRequest } from "../../../core/expand/plan.ts";
import { emptyPromptError, requireWithinLimit } from "../../../core/expand/render.ts";
import { type Entry, identityOfCode } from "../../../core/model/entry.ts";
import type { CodeCommand, CodeOutcome, CommandCall } from "../../../core/model/code/plugin_protocol.ts";
import { textOf } from "../../../core/model/result.ts";
import { routingByOverrides } from "../../../core/model/routing.ts";
import { folderOfSkill } from "../../../core/plugins/added_skills.ts";
import { suppliedTemplate } from "../../../core/plugins/supplied_template.ts";
import { argumentsOf, lineOf } from "../../../core/template/arguments.ts";
import type { Context } from "../context.ts";
import { type Callable, openEntry } from "../open_entry.ts";
import { callCode } from "./call_code.ts";
import type { LoadedCode } from "./code_session.ts";
import { type CallOther, withCallerId } from "./services.ts";

/** What a plugin supplied: a template, or else a skill from one of its folders. */
interface Supplied extends Pick<CodeCommand, "name" | "description" | "file"> {
  readonly skillFolder?: string;
}

function commandCallOf({ name, file }: Supplied, request: ExpandRequest): CommandCall {
  const { words } = argumentsOf(request);
  const leadingSpace = /^\s+/.exec(request.input.typed)?.[0];
  return {
    host: file.host,
    name,
    gap: leadingSpace ?? " ",
    line: lineOf(words),
    words: words.map(({ text }) => text),
  };
}

/** Opens a command whose code only supplied the text. slash expands it, and then lets the hooks rewrite the prompt. */
async function openSupplied(entry: Entry, command: Supplied, child: ChildProcess, context: Context): Promise<Callable> {
  const expand = await openEntry(entry, context);
  return async (request) => {
    const result = await expand({ ...request, isRewritten: true });
    const { agent, model, subtask } = result;
    const expanded = {
      ...commandCallOf(command, request),
      skillFolder: command.skillFolder,
      prompt: textOf(result),
      routing: { agent, model, subtask },
      goesToHost: context.targetId === command.file.host,
    };
    if (context.dryRun) return result;
    const code = { child, label: `/${command.name}`, seconds: LIMITS.runSeconds };
    const rewritten = await callCode(code, "rewrite", expanded, context);
    if (rewritten.type !== "prompt") {
      return { ...identityOfCode(command), ...rewritten, ...routingByOverrides(context) };
    }
    if (!rewritten.prompt && !expanded.prompt) throw emptyPromptError(command.name);
    return {
      ...result,
      prompt: rewritten.prompt,
      agent: context.agent ?? rewritten.agent ?? null,
      model: context.model ?? rewritten.model ?? null,
    };
  };
}

/** Makes a skill ready to call that lies in a folder which a plugin added. */
export function openAddedSkill(skill: Entry, loaded: LoadedCode, context: Context): Promise<Callable> {
  const { path, file } = folderOfSkill(skill, loaded, context.workspace);
  const { name, description } = skill.definition;
  return openSupplied(skill, { name, description, file, skillFolder: path }, loaded.child, context);
}

/** Trims what the code returned, and adds any piped input to a prompt. */
function finishOutcome(outcome: CodeOutcome, request: ExpandRequest): CodeOutcome {
  const { appended } = argumentsOf(request);
  requireWithinLimit([textOf(outcome), appended]);
  if (outcome.type === "output") return { ...outcome, output: trimTrailing(outcome.output, "\r\n") };
  if (outcome.type === "prompt") return { ...outcome, prompt: paragraphs(outcome.prompt.trim(), appended).trim() };
  return outcome;
}

/** Makes a command that a mod or a plugin registered ready to call. Its code calls other commands with `callOther`. */
export async function openCommandInCode(
  command: CodeCommand,
  { child }: LoadedCode,
  callOther: CallOther,
  context: Context,
): Promise<Callable> {
  if (command.template) {
    const entry = await answer(suppliedTemplate(command, context.hosts, context.workspace), context);
    return await openSupplied(entry, command, child, context);
  }
  const code = { child, label: `/${command.name}`, seconds: command.seconds };

  async function run(request: ExpandRequest): Promise<CodeOutcome> {
    if (context.dryRun) {
      const output = `${code.label} is code in ${command.file.source}, and was not run`;
      return { type: "output", output, success: true };
    }
    const call = commandCallOf(command, request);
    const runAs = (caller: string) => callCode(code, "runCommand", { ...call, caller }, context);
    const outcome = await withCallerId({ callOther, context }, runAs);
    return finishOutcome(outcome, request);
  }

  return async (request) => {
    const outcome = await run(request);
    const agent = context.agent ?? outcome.agent ?? null;
    const model = context.model ?? outcome.model ?? null;
    return { ...identityOfCode(command), ...outcome, agent, model, subtask: outcome.subtask ?? false };
  };
}
