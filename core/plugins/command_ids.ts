/** The start of a registration up to its id, which is in the group. */
const REGISTRATION = /\bcommands\s*\??\.\s*register\(\s*\{[^{}]{0,1000}?\bid["']?\s*:\s*["'`]([a-z0-9-]+)(?=["'`])/g;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*).*/gm;

/**
 * The ids that a mod's source spells out when it registers commands, and where. An id that is computed is missed.
 *
 * @example
 * commandIdsIn('letta.commands.register({ id: "go", run })'); // [{ id: "go", offset: 31 }]
 */
export function commandIdsIn(source: string): { id: string; offset: number }[] {
  const code = source.replace(COMMENT_LINE, (line) => " ".repeat(line.length));
  return Array.from(code.matchAll(REGISTRATION), (match) => {
    const id = match[1]!;
    return { id, offset: match.index + match[0].length - id.length };
  });
}
