// The launchers of the npm package start Deno with some variables replaced, so that Node's settings cannot reach slash
// and Git Bash leaves its arguments alone. Each original value travels in a variable with a prefix: as `=value`, or
// empty if the original was not set.

const SAVED = "SLASH_SAVED_";
const REPLACEABLE = ["NODE_OPTIONS", "HOME", "USERPROFILE", "DENO_DIR", "DENO_NO_UPDATE_CHECK", "MSYS2_ARG_CONV_EXCL"];

/** The values that the launcher gave to Deno. */
const replacements = new Map<string, string>();

/** Puts the user's own values back, for slash and for every program that slash starts. */
export function restoreEnvironment(): void {
  for (const name of REPLACEABLE) {
    const saved = Deno.env.get(SAVED + name);
    if (saved === undefined) continue;
    replacements.set(name, Deno.env.get(name) ?? "");
    Deno.env.delete(SAVED + name);
    if (saved) Deno.env.set(name, saved.slice("=".length));
    else Deno.env.delete(name);
  }
}

/** The variables with which to start slash again, so that Deno starts as it did from the launcher. */
export function launcherVariables(): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const [name, replacement] of replacements) {
    const original = Deno.env.get(name);
    variables[SAVED + name] = original === undefined ? "" : `=${original}`;
    variables[name] = replacement;
  }
  return variables;
}
