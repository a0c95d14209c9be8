import { answer, withMemory } from "../../adapters/answer.ts";
import { EXIT, usageError } from "../../core/base/failure.ts";
import { type CommandLine, findCommand, type Match } from "../../core/catalog/find_command.ts";
import { nameKey } from "../../core/model/command.ts";
import type { CodeCommand } from "../../core/model/plugin_protocol.ts";
import { findAddedSkill, readAddedSkills } from "../../core/plugins/added_skills.ts";
import type { Input } from "../../core/template/arguments.ts";
import { likelyTypo, requireTrust } from "../../core/workspace/trust.ts";
import type { Context } from "./context.ts";
import type { LoadedCode } from "./plugins/code_session.ts";

/** What a line calls, and the arguments that are left for it. `loaded` is the code that supplied it, if any did. */
export type Resolved =
  | (Exclude<Match, { kind: "not found" }> & { readonly loaded?: LoadedCode })
  | { readonly kind: "code"; readonly command: CodeCommand; readonly loaded: LoadedCode; readonly input: Input };

/**
 * Finds what a line calls, for every verb. Users' code is loaded only if no file or built-in has the name, and
 * `beforeCode` runs first.
 */
export async function resolveCommand(
  line: CommandLine,
  context: Context,
  beforeCode?: () => Promise<void>,
): Promise<Resolved> {
  const { hosts, workspace } = context;
  // For an unknown name, the search and the suggestions read the same files.
  const remembering = withMemory(context);
  const match = await answer(findCommand(line, hosts, workspace), remembering);
  if (match.kind !== "not found") return match;

  await beforeCode?.();
  const { describeChatOnly, describeFailed, requireTrustForCode, searchCode } = await import(
    "./plugins/search_code.ts"
  );
  const key = nameKey(line.name);
  const search = await searchCode(({ commands }) => commands.find(({ name }) => nameKey(name) === key), context);
  if (search.found) return { kind: "code", command: search.found, loaded: search.loaded, input: line.input };

  const added = search.loaded && await answer(readAddedSkills(search.loaded, hosts, workspace), context);
  const skill = added && findAddedSkill(added, line.name);
  if (skill) return { kind: "file", entry: skill, loaded: search.loaded, input: line.input };

  const { explainUnknown } = await import("../../core/cli/print/unknown_command.ts");
  const { message, isSwitchedOff, isNearAnother } = await answer(
    explainUnknown(line.name, search.loaded?.commands ?? [], hosts, workspace),
    remembering,
  );
  if (isSwitchedOff) throw usageError(message);
  const blockedLink = match.unreadable.find(({ failure }) => failure.status === EXIT.needsTrust);
  if (!search.withheld.length && !blockedLink) {
    const chatOnly = await describeChatOnly(line.name, search.failed, context);
    throw usageError(message + chatOnly + describeFailed(search.failed));
  }
  if (isNearAnother) throw likelyTypo(message);

  // The name may be in what the project's trust would let slash read.
  if (search.withheld.length) await requireTrustForCode(search.withheld, context);
  else if (blockedLink) {
    const action = `follow its links, to look for /${line.name}`;
    await answer(requireTrust(workspace, blockedLink.trustScope.owner, [action]), context);
  }
  return await resolveCommand(line, context);
}
