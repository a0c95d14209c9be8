import { didYouMean } from "../../base/nearest.ts";
import { oneLine, shellQuote } from "../../base/text.ts";
import { BUILT_INS } from "../../catalog/built_ins.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { namesIn } from "../../catalog/precedence.ts";
import { nameKey } from "../../model/command.ts";
import { pluginNameOf } from "../../model/origin.ts";
import type { CodeCommand } from "../../model/code/plugin_protocol.ts";
import { VERB_NAMES } from "../../model/verb_names.ts";

/** What to say of a name that nothing answers to. */
interface UnknownCommand {
  readonly message: string;
  /** True if the command exists, but is switched off. */
  readonly isSwitchedOff: boolean;
  /** True if the name is probably a typo for another. */
  readonly isNearAnother: boolean;
}

/** What other programs have as verbs, and how slash spells each. */
const SPELLINGS = new Map([
  ["doctor", "for the report on your agents, write `slash --doctor`"],
  ["edit", "to open a command's file, write `slash --edit NAME`"],
  ["search", "to search the commands, write `slash list WORD`"],
  ["version", "for slash's version, write `slash --version`"],
]);

/** What to write in place of a name that is no typo, but is a plugin's or a verb of other programs. */
function adviceFor(name: string, { entries }: Catalog): string | undefined {
  const plugin = name.replace(/:$/, "");
  const isPlugin = entries.some(({ origin }) => pluginNameOf(origin) === plugin);
  if (!isPlugin) return SPELLINGS.get(name);
  return `it is a plugin, and \`slash show ${oneLine(shellQuote(plugin))}\` lists its commands`;
}

/** The catalog is one that includes the plugins that are switched off. */
export function explainUnknown(name: string, codeCommands: readonly CodeCommand[], catalog: Catalog): UnknownCommand {
  const off = catalog.off.find(({ entry }) => namesIn([entry]).some(([key]) => key === nameKey(name)));
  if (off) {
    const message = `/${oneLine(off.entry.definition.name)} is switched off: ${off.reason}`;
    return { message, isSwitchedOff: true, isNearAnother: false };
  }
  const unknown = `unknown command "${oneLine(name, 80)}"`;
  const advice = adviceFor(name, catalog);
  const files = Array.from(catalog.winners.values(), ({ definition }) => definition.name);
  const suggestion = didYouMean(name, [
    ...files,
    ...codeCommands.map((command) => command.name),
    ...BUILT_INS.keys(),
    ...VERB_NAMES,
  ]);
  const hint = [advice && `; ${advice}`, suggestion].filter(Boolean).join("");
  const message = unknown + (hint || "; `slash list` shows them all");
  // Code that waits for trust may well have a command named `search`, but hardly one named `doctor`.
  return { message, isSwitchedOff: false, isNearAnother: suggestion !== "" || name === "doctor" };
}
