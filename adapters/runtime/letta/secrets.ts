import { messageOfThrown } from "../describe_error.ts";
import { propertiesOf } from "../user_values.ts";

const SECRET_NAME = /^[A-Z_][A-Z0-9_]*$/;

/** What replaces each secret that a mod has read. None is forgotten, since a mod may keep one for a later call. */
const replacements = new Map<string, string>();

/** `ctx.secret`. slash has no store of secrets, so it always reads the environment. */
export function readSecret(givenName: string): Promise<string | null> {
  const name = givenName.toUpperCase();
  if (!SECRET_NAME.test(name)) {
    return Promise.reject(new Error(`the secret "${givenName}" does not match ${SECRET_NAME.source}`));
  }
  const value = Deno.env.get(name) ?? null;
  if (value?.trim()) {
    const blank = `${name}=<REDACTED>`;
    const insideJson = JSON.stringify(value).slice(1, -1);
    // The blank replaces itself, so that a text can be blanked twice.
    for (const form of [value, value.trim(), insideJson, blank]) replacements.set(form, blank);
  }
  return Promise.resolve(value);
}

/** Puts `NAME=<REDACTED>` in the place of each secret. Of two secrets that start at one place, the longer counts. */
export function blankSecrets(text: string): string {
  if (!replacements.size) return text;
  const longestFirst = [...replacements.keys()].sort((a, b) => b.length - a.length);
  const pattern = longestFirst.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return text.replace(new RegExp(pattern, "g"), (form) => replacements.get(form)!);
}

/** What was thrown, with no secret in its message. Its stack is kept, which gives its file and line. */
export function blankSecretsInError(thrown: unknown): unknown {
  const message = messageOfThrown(thrown);
  const blanked = blankSecrets(message);
  if (blanked === message && thrown instanceof Error) return thrown;
  return Object.assign(new Error(blanked), { stack: propertiesOf(thrown).stack });
}
