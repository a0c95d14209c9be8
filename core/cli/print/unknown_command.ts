import { didYouMean } from "../../base/nearest.ts";
import { oneLine } from "../../base/text.ts";
import { BUILT_INS } from "../../catalog/built_ins.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { namesIn } from "../../catalog/precedence.ts";
import { nameKey } from "../../model/command.ts";
import type { CodeCommand } from "../../model/plugin_protocol.ts";
import { VERB_NAMES } from "../../model/verb_names.ts";

/** What to say of a name that nothing answers to. */
interface UnknownCommand {
  readonly message: string;
  /** True if the command exists, but is switched off. */
  readonly isSwitchedOff: boolean;
  /** True if the name is probably a typo for another. */
  readonly isNearAnother: boolean;
}

/** The catalog is one that includes the plugins that are switched off. */
export function explainUnknown(name: string, codeCommands: readonly CodeCommand[], catalog: Catalog): UnknownCommand {
  const off = catalog.off.find(({ entry }) => namesIn([entry]).some(([key]) => key === nameKey(name)));
  if (off) {
    const message = `/${oneLine(off.entry.definition.name)} is switched off: ${off.reason}`;
    return { message, isSwitchedOff: true, isNearAnother: false };
  }
  if (name === "doctor") {
    const message = 'unknown command "doctor"; for the report on your agents, write `slash --doctor`';
    return { message, isSwitchedOff: false, isNearAnother: true };
  }
  const files = Array.from(catalog.winners.values(), ({ definition }) => definition.name);
  const suggestion = didYouMean(name, [
    ...files,
    ...codeCommands.map((command) => command.name),
    ...BUILT_INS.keys(),
    ...VERB_NAMES,
  ]);
  const message = `unknown command "${oneLine(name, 80)}"${suggestion || "; `slash list` shows them all"}`;
  return { message, isSwitchedOff: false, isNearAnother: suggestion !== "" };
}
