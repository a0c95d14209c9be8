import { answer, withMemory } from "../../adapters/answer.ts";
import { warn } from "../../adapters/terminal/reporter.ts";
import { EXIT, usageError } from "../../core/base/failure.ts";
import { whenLong } from "../../core/base/when_long.ts";
import { type Catalog, readCatalog } from "../../core/catalog/catalog.ts";
import { type CommandLine, findCommand, type Match } from "../../core/catalog/find_command.ts";
import { nameKey } from "../../core/model/command.ts";
import type { CodeCommand, Inventory } from "../../core/model/code/plugin_protocol.ts";
import { findAddedSkill, readAddedSkills } from "../../core/plugins/added_skills.ts";
import { mayAddCommands } from "../../core/plugins/code_files.ts";
import type { Input } from "../../core/template/arguments.ts";
import { likelyTypo, requireTrust } from "../../core/workspace/trust.ts";
import { type Context, withoutWarnings } from "./context.ts";
import type { LoadedCode } from "./plugins/code_session.ts";

/** A search that has read this many files is slow enough that a look at the text of users' code adds little. */
const LONG_SEARCH = 30;

/** What a line calls, and the arguments that are left for it. `loaded` is the code that supplied it, if any did. */
export type Resolved =
  | (Exclude<Match, { kind: "not found" }> & { readonly loaded?: LoadedCode })
  | { readonly kind: "code"; readonly command: CodeCommand; readonly loaded: LoadedCode; readonly input: Input };

/**
 * Gives a function that reads every command. With `readsAhead` the reading is done now, while the process for users'
 * code starts, and its warnings wait until the function is called.
 */
async function catalogForSuggestions(readsAhead: boolean, context: Context): Promise<() => Promise<Catalog>> {
  const read = (reader: Context) => answer(readCatalog(context.hosts, context.workspace, true), reader);
  const quiet = withoutWarnings(context);
  const catalog = readsAhead ? await read(quiet).catch(() => null) : null;
  return async () => {
    for (const message of quiet.warnings) warn(context, message);
    return catalog ?? await read(context);
  };
}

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
  const startCodeIfLikely = async () => (await import("./plugins/head_start.ts")).prepareIfNamed(line.name, context);
  const searchFiles = whenLong(findCommand(line, hosts, workspace), LONG_SEARCH, startCodeIfLikely);
  const match = await answer(searchFiles, remembering);
  if (match.kind !== "not found") return match;

  await beforeCode?.();
  const { prepareForName } = await import("./plugins/head_start.ts");
  const { isLikelyTypo } = await prepareForName(line.name, context);
  const wholeCatalog = await catalogForSuggestions(isLikelyTypo, remembering);

  const { describeChatOnly, describeFailed, requireTrustForCode, searchCode } = await import(
    "./plugins/search_code.ts"
  );
  const key = nameKey(line.name);
  const pick = ({ commands }: Inventory) => commands.find(({ name }) => nameKey(name) === key);
  const search = await searchCode(pick, context, mayAddCommands);
  if (search.found) return { kind: "code", command: search.found, loaded: search.loaded, input: line.input };

  const added = search.loaded && await answer(readAddedSkills(search.loaded, hosts, workspace), context);
  const skill = added && findAddedSkill(added, line.name);
  if (skill) return { kind: "file", entry: skill, loaded: search.loaded, input: line.input };

  const { explainUnknown } = await import("../../core/cli/print/unknown_command.ts");
  const catalog = await wholeCatalog();
  const { message, isSwitchedOff, isNearAnother } = explainUnknown(line.name, search.loaded?.commands ?? [], catalog);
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
