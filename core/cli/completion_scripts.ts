import { oneLine } from "../base/text.ts";
import type { Choice, SHELLS } from "./complete.ts";

type Shell = (typeof SHELLS)[number];

/** Each script only asks slash at every Tab, and treats the lines that come back as data. */
export const SCRIPTS: Readonly<Record<Shell, string>> = {
  bash: `_slash() {
  local line
  COMPREPLY=()
  while IFS= read -r line; do
    COMPREPLY+=("$line")
  done < <(command slash completions bash -- "\${COMP_LINE:0:COMP_POINT}" "$2" "\${COMP_TYPE:-9}" 2>/dev/null </dev/null)
}
complete -o nospace -F _slash slash`,

  zsh: `#compdef slash
_slash() {
  local line
  local -a whole shown open
  for line in "\${(@f)$(command slash completions zsh -- "\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}" 2>/dev/null </dev/null)}"; do
    if [[ \${line%%$'\\t'*} == *[/=] ]]; then
      open+=("\${line%%$'\\t'*}")
    elif [[ -n $line ]]; then
      whole+=("\${line%%$'\\t'*}")
      shown+=("\${line#*$'\\t'}")
    fi
  done
  compadd -S '' -a open
  compadd -l -d shown -a whole
}
if [[ $funcstack[1] == _slash ]]; then _slash "$@"; else compdef _slash slash; fi`,

  fish: `function __slash_complete
    set -l word (commandline -ct)
    set -l plain (string unescape -- "$word"; or echo "$word")
    command slash completions fish -- (commandline -opc)[2..-1] "$plain" 2>/dev/null </dev/null
end
complete -c slash -f -a '(__slash_complete)'`,
};

/** The words of a line that bash has up to the cursor, less their quotes. The last may be empty. */
export function splitBashLine(line: string): string[] {
  const words = line.match(/(?:\\.?|'[^']*'?|"(?:\\.?|[^"\\])*"?|[^\s\\'"])+/gs) ?? [];
  const plain = words.map((word) =>
    word.replace(/\\(.?)|'([^']*)'?|"([^"]*)"?/gs, (_, ...parts) => parts.slice(0, 3).join(""))
  );
  return line.endsWith(words.at(-1) ?? "") && words.length ? plain : [...plain, ""];
}

/** The quote that is still open at the end of a line, if one is. */
export function openQuote(line: string): string {
  return /['"]/.exec(line.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, ""))?.[0] ?? "";
}

function aligned(choices: readonly Choice[]): (choice: Choice) => string {
  const width = Math.min(30, choices.reduce((most, { text }) => Math.max(most, text.length), 0));
  return ({ text, description }) => description ? `${text.padEnd(width)}  -- ${oneLine(description, 70)}` : text;
}

/**
 * bash inserts what it is given as it is, and only in place of `piece`, the end of `word` after a `:`, `=` or `@`. So the
 * quoting is done here. A second Tab (`isListing`) inserts nothing, and can show descriptions.
 */
export function bashLines(
  choices: readonly Choice[],
  word: string,
  piece: string,
  isListing: boolean,
  quote = "",
): string[] {
  if (isListing && choices.length > 1) return choices.map(aligned(choices));
  // Within an open quote the piece is all that follows it, and bash closes it.
  const special = quote === "'" ? /'/ : /["$`\\!]/;
  if (quote) {
    return choices.map(({ text }) => text.slice(word.length - piece.length)).filter((text) => !special.test(text));
  }
  const kept = Math.max(0, word.length - splitBashLine(piece).join(" ").length);
  const quoted = (text: string) => text.slice(kept).replace(/[^\w@%+=:,./\u0080-\uffff-]/g, "\\$&");
  return choices.map(({ text }) => quoted(text) + (/[/=]$/.test(text) ? "" : " "));
}

export function describedLines(shell: Exclude<Shell, "bash">, choices: readonly Choice[]): string[] {
  const show = shell === "zsh" ? aligned(choices) : ({ description }: Choice) => oneLine(description ?? "", 200);
  return choices.map((choice) => `${choice.text}\t${show(choice)}`);
}
