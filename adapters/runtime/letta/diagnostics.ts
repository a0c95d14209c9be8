// Every mod is activated when any one of them is called. What the others report is held back, so as not to clutter it.
import type { Owner } from "../registry.ts";
import { propertiesOf } from "../user_values.ts";

/** The mods whose commands or tools have been called. */
export const calledMods = new Set<Owner>();
/** Has one entry for each event handler that is running. */
const handlingMods: Owner[] = [];
const heldMessages = new Map<Owner, Set<string>>();
let showsAll = false;

function showHeld(owner: Owner): void {
  for (const message of heldMessages.get(owner) ?? []) owner.registry.note(message);
  heldMessages.delete(owner);
}

/** Shows a message from or about a mod, or holds it until that mod is called. */
export function report(owner: Owner, text: unknown): void {
  const message = `${owner.file.source}: ${text}`;
  if (showsAll || calledMods.has(owner) || handlingMods.includes(owner)) {
    owner.registry.note(message);
    return;
  }
  const held = heldMessages.get(owner) ?? new Set<string>();
  heldMessages.set(owner, held.add(message));
}

/** `letta.diagnostics.report`. */
export function reportDiagnostic(owner: Owner, diagnostic: unknown): void {
  const { message, severity = "error" } = propertiesOf(diagnostic);
  if (typeof message !== "string" || !message.trim()) throw new Error("a diagnostic needs a message");
  if (severity !== "error" && severity !== "warning") {
    throw new Error('the severity of a diagnostic must be "error" or "warning"');
  }
  report(owner, message.trim());
}

/** `letta.ui.notify`. */
export function notify(owner: Owner, message: string): void {
  if (message.trim()) report(owner, message.trim());
}

/** Shows what one mod has reported so far, and whatever it reports from now on. */
export function showDiagnosticsOf(owner: Owner): void {
  calledMods.add(owner);
  showHeld(owner);
}

/** Does the same for every mod, in a call that is about all of them. */
export function showAllDiagnostics(): void {
  showsAll = true;
  for (const owner of heldMessages.keys()) showHeld(owner);
}

/** Shows only what a mod reports while one of its event handlers runs. */
export async function withDiagnosticsOf<T>(owner: Owner, handle: () => T): Promise<T> {
  handlingMods.push(owner);
  try {
    return await handle();
  } finally {
    handlingMods.splice(handlingMods.indexOf(owner), 1);
  }
}
