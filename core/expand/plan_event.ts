import { asFailure, type Failure, usageError } from "../base/failure.ts";
import type { LocatedText } from "../base/located_text.ts";
import { type Asking, deferred, moment } from "../base/questions.ts";
import type { Subscriber } from "../model/command.ts";
import type { Overrides } from "../model/routing.ts";

const compileHandlebars = deferred(async () => (await import("../template/handlebars/compile.ts")).compileHandlebars);

/** A subscriber, with its templates ready for the event's value. */
export interface Recipient extends Pick<Subscriber, "trustScope" | "isKnownToHost" | "hasOwnModel"> {
  readonly agent: string;
  readonly model: string | null;
  readonly tools: readonly string[];
  readonly prompt: (value: string) => string;
  /** A failure to make the system prompt is returned and not thrown, since the call can go on without one. */
  readonly system: (value: string) => string | null | Failure;
}

/** The options of a call that decide who receives an event, and how. */
export interface EventOptions extends Overrides {
  /** Whether anything will use the system prompts. */
  readonly withSystem?: boolean;
}

/** What a subscriber's templates know of an event, apart from its value. */
interface EventDetails {
  readonly name: string;
  readonly id: string;
  readonly timestamp: string;
}

/** Compiles one of a subscriber's templates to a function of the event's value. */
function* compile(source: LocatedText, subscriber: Subscriber, event: EventDetails): Asking<(value: string) => string> {
  const program = yield* compileHandlebars(source, subscriber.partials);
  const { name, id, timestamp } = event;
  return (value) => program.render({ ...subscriber.variables, event: { name, value, id, timestamp } });
}

function* compileSystemPrompt(subscriber: Subscriber, event: EventDetails): Asking<Recipient["system"]> {
  if (!subscriber.system) return () => null;
  let render: (value: string) => string;
  try {
    render = yield* compile(subscriber.system, subscriber, event);
  } catch (error) {
    const failure = asFailure(error);
    return () => failure;
  }
  return (value) => {
    try {
      return render(value).trim();
    } catch (error) {
      return asFailure(error);
    }
  };
}

/** Prepares the agents that subscribe to the event `name`: all of them, or the one that `--agent` names. */
export function* planEvent(
  name: string,
  subscribers: readonly Subscriber[],
  options: EventOptions,
): Asking<Recipient[]> {
  const chosen = subscribers.filter(({ agent }) => agent === (options.agent ?? agent));
  if (subscribers.length && !chosen.length) {
    const ids = subscribers.map(({ agent }) => agent).join(", ");
    throw usageError(`the agent "${options.agent}" does not subscribe to /${name}; these do: ${ids}`);
  }
  const now = yield* moment();
  const event = { name, id: now.id, timestamp: now.iso };
  const recipients: Recipient[] = [];
  for (const subscriber of chosen) {
    const { trustScope, isKnownToHost, hasOwnModel, agent, tools } = subscriber;
    const prompt = subscriber.prompt ? yield* compile(subscriber.prompt, subscriber, event) : (value: string) => value;
    const system = options.withSystem ? yield* compileSystemPrompt(subscriber, event) : () => null;
    const model = options.model ?? subscriber.model;
    recipients.push({ trustScope, isKnownToHost, hasOwnModel, agent, model, tools, system, prompt });
  }
  return recipients;
}
