import { usageError } from "../base/failure.ts";
import { type Asking, askUser } from "../base/questions.ts";
import { oneLine } from "../base/text.ts";
import type { Command } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import { describeArguments, type Parameter, signatureOf, usageOf } from "../model/signature.ts";
import { bind, type CallArguments } from "./bind.ts";

/** The parameters that a call still lacks, in order. An optional one is among them if a required one comes after it. */
function missingParameters({ definition }: Entry, { template }: Command, given: CallArguments): Parameter[] {
  const signature = signatureOf(template, definition.hint);
  if (given.mayLackArguments || !signature.some(({ required }) => required)) return [];
  const { words, named } = bind(template, given);
  // Piped input stands in for every positional argument.
  const positional = given.piped ? [] : signature.filter((parameter) => !parameter.named);
  const needed = positional.findLastIndex(({ required }) => required) + 1;
  const unset = signature.filter((parameter) => parameter.named && parameter.required && !named.has(parameter.name));
  return [...positional.slice(words.length, needed), ...unset];
}

/** Asks the user for the required arguments that a call lacks. What stays unanswered is left for the plan to refuse. */
export function* askForMissingArguments<Call extends CallArguments>(
  entry: Entry,
  command: Command,
  call: Call,
): Asking<Call> {
  const words = [...call.input.words];
  for (const { name, required, named } of missingParameters(entry, command, call)) {
    const label = required ? oneLine(name) : `${oneLine(name)} (optional)`;
    const value = yield* askUser(`/${oneLine(entry.definition.name)} ${label}: `);
    if (value === null || (!value && required)) break;
    words.push(named ? `${name}=${value}` : value);
  }
  return { ...call, input: { ...call.input, words } };
}

/** Fails with the command's usage if a call lacks a required argument. */
export function requireArguments(entry: Entry, command: Command, given: CallArguments): void {
  const missing = missingParameters(entry, command, given).filter(({ required }) => required);
  if (!missing.length) return;
  const { name, hint } = entry.definition;
  const names = missing.map((parameter) => parameter.named ? parameter.name : `<${parameter.name}>`).join(", ");
  throw usageError(`no value for ${names}; usage: ${usageOf(name, describeArguments(command.template, hint))}`);
}
