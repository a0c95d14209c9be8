import { MAIN_CONVERSATION } from "../../../core/model/code/plugin_protocol.ts";
import type { CallControls } from "../../plugins/peer.ts";
import { describeError } from "../describe_error.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner, Registry } from "../registry.ts";
import { propertiesOf, requireFunction, type UserObject } from "../user_values.ts";
import { agentIdOf, sharedContext } from "./context.ts";
import { report, withDiagnosticsOf } from "./diagnostics.ts";

/** All of Letta's events. Those of `compact` and `llm` happen inside the agent, so slash never fires them. */
const EVENT_NAMES = [
  "conversation_open",
  "conversation_close",
  "turn_start",
  "turn_end",
  "tool_start",
  "tool_end",
  "compact_start",
  "compact_end",
  "llm_start",
  "llm_end",
] as const;

type EventName = typeof EVENT_NAMES[number];

/** A field of an event that a handler may change, either in place or by returning a new value for it. */
interface EditableField {
  readonly key: string;
  readonly isValid: (value: unknown) => boolean;
}

interface Emission {
  readonly name: EventName;
  /** The fields of the event, besides the ids that every event has. */
  readonly fields: UserObject;
  readonly editable?: EditableField;
}

interface Emitted {
  /** The event as the last handler left it. */
  readonly event: UserObject;
  /** What each handler returned, in order, and the file that it is in. */
  readonly answers: readonly { readonly answer: UserObject; readonly source: string }[];
}

function requireEventName(name: string): void {
  if (!EVENT_NAMES.some((known) => known === name)) throw new Error(`there is no event "${name}"`);
}

/** `letta.events`. */
export function createEventsApi(owner: Owner): object {
  const subscriptions: { name: string; handler: unknown; unregister: Unregister }[] = [];
  return {
    on(name: string, handler: unknown): Unregister {
      requireEventName(name);
      const hook = requireFunction(handler, `a handler of ${name}`);
      if (/^(llm|compact)_/.test(name)) report(owner, `${name} happens inside the agent, so slash never fires it`);
      const unregister = name.startsWith("tool_")
        ? owner.registry.addGuard(owner, name, hook)
        : owner.host.hooks.add(owner, name, hook);
      subscriptions.push({ name, handler, unregister });
      return unregister;
    },
    off(name: string, handler: unknown): void {
      requireEventName(name);
      for (const subscription of subscriptions) {
        if (subscription.name === name && subscription.handler === handler) subscription.unregister();
      }
    },
  };
}

/** An earlier handler may have added something that cannot be cloned, such as a function. That value is kept as it is. */
function snapshotOf(value: unknown): unknown {
  try {
    return structuredClone(value);
  } catch {
    return value;
  }
}

/** Calls an event's handlers in the order in which they were added. One that throws is undone, with a warning. */
export async function emit(registry: Registry, emission: Emission, turn: CallControls): Promise<Emitted> {
  const { name, fields, editable } = emission;
  const event: UserObject = { agentId: agentIdOf(registry), conversationId: MAIN_CONVERSATION, ...fields };
  const signal = registry.shutdown.signal;
  const answers = [];
  for (const { owner, value: handler } of registry.hosts().flatMap((host) => host.hooks.all(name))) {
    turn.signal.throwIfAborted();
    const { source } = owner.file;
    const before = editable && snapshotOf(event[editable.key]);
    try {
      const context = { ...sharedContext(registry), signal };
      const answer = propertiesOf(await withDiagnosticsOf(owner, () => handler(event, context)));
      answers.push({ answer, source });
      if (editable) event[editable.key] = [answer[editable.key], event[editable.key], before].find(editable.isValid);
    } catch (error) {
      if (editable) event[editable.key] = before;
      const text = `a handler of ${name} failed: ${describeError(error, registry.environment, source)}`;
      turn.progress({ kind: "warning", text });
    }
  }
  return { event, answers };
}
