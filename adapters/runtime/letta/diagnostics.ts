// Every mod is activated when any one of them is called. What the others report is held back, so as not to clutter it.
import type { Owner } from "../registry.ts";

/** The mods whose commands or tools have been called. */
const calledMods = new Set<Owner>();
/** Has one entry for each event handler that is running. */
const handlingMods: Owner[] = [];
const heldMessages = new Map<Owner, Set<string>>();
let showsAll = false;

function showHeld(owner: Owner): void {
  for (const message of heldMessages.get(owner) ?? []) owner.registry.note(message);
  heldMessages.delete(owner);
}

/** `letta.diagnostics.report` and `letta.ui.notify`. */
export function report(owner: Owner, text: unknown): void {
  const message = `${owner.file.source}: ${text}`;
  if (showsAll || calledMods.has(owner) || handlingMods.includes(owner)) {
    owner.registry.note(message);
    return;
  }
  const held = heldMessages.get(owner) ?? new Set<string>();
  heldMessages.set(owner, held.add(message));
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
