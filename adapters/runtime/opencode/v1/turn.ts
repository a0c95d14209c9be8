// One call of a command or a skill that a version 1 plugin added, from its first hook to its last.
import { AsyncLocalStorage } from "node:async_hooks";
import { describeError } from "../../describe_error.ts";
import type { Owner } from "../../registry.ts";
import { NeedsHost } from "../../unavailable.ts";
import type { UserObject } from "../../user_values.ts";

export interface SessionMessage {
  readonly info: UserObject;
  readonly parts: UserObject[];
}

export interface CommandTurn {
  /** The notes that hooks have added so far. */
  readonly notes: SessionMessage[];
  readonly warn: (text: string) => void;
  /** Whether OpenCode itself will get the prompt, and so will run the other plugins' hooks on the message. */
  readonly goesToHost: boolean;
  isOver: boolean;
}

/** A server may run several commands at once, and a note belongs to the one whose hook sent it. */
export const commandTurns = new AsyncLocalStorage<CommandTurn>();

/** The call whose hook is running. There is none for a tool, or for a timer that outlived the call. */
export function currentTurn(): CommandTurn | undefined {
  const turn = commandTurns.getStore();
  return turn?.isOver ? undefined : turn;
}

/**
 * Runs every plugin's hook on a message that `sender` sends. Many plugins watch all messages and ask OpenCode about the
 * session. Such a hook is given up with a warning, or else no other plugin's command could run beside it.
 */
export async function runMessageHooks(sender: Owner, name: string, ...values: unknown[]): Promise<void> {
  const { registry } = sender;
  for (const { owner, value: hook } of sender.host.hooks.all(name)) {
    if (owner !== sender && currentTurn()?.goesToHost) continue;
    try {
      await hook(...values);
    } catch (error) {
      if (owner === sender || !(error instanceof NeedsHost)) throw error;
      const text = `${describeError(error, registry.environment, owner.file.source)}; its ${name} hook did not finish`;
      const warn = currentTurn()?.warn ?? registry.note.bind(registry);
      warn(text);
    }
  }
}
