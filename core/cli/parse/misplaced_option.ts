import { oneLine } from "../../base/text.ts";
import { commonOptions, ownOptions } from "./verbs.ts";

/** The note for an argument that is one of slash's own options. Null if there is none, or the command's text has it. */
export function misplacedOptionNote(name: string, words: readonly string[], commandText: string): string | null {
  const own = new Set([...commonOptions(), ...ownOptions("run")].map((option) => `--${option}`));
  const mentioned = new Set(commandText.match(/--[\w-]+/g));
  const option = words.map((word) => word.split("=", 1)[0]!).find((word) => own.has(word) && !mentioned.has(word));
  if (!option) return null;
  const shown = oneLine(name);
  if (option === "--help") {
    return `--help went to /${shown}; options go before the name, and \`slash show ${shown}\` explains it`;
  }
  return `${option} went to /${shown} as an argument; slash's own options go before the name`;
}
