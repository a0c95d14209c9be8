// In OpenCode's list of plugins, `-ID` turns a plugin off and `ID` turns it on again.

/** `*` matches every id, and `acme.*` those that start with `acme.`. Anywhere else a star is a plain character. */
function matches(pattern: string, id: string): boolean {
  if (pattern === "*") return true;
  return pattern.endsWith(".*") ? id.startsWith(pattern.slice(0, -1)) : id === pattern;
}

/** Whether the last of the switches that match an id turns its plugin off. */
export function isSwitchedOff(id: string, switches: readonly string[]): boolean {
  const last = switches.findLast((item) => matches(item.replace(/^-/, ""), id));
  return last?.startsWith("-") ?? false;
}

/** Whether an item of the list can only be a switch. The ids that start with `opencode.` are the host's own plugins. */
export function isOnlySwitch(item: string): boolean {
  return /^-|^\*$|\.\*$|^opencode\./.test(item);
}
