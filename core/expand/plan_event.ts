import { asFailure, type Failure, usageError } from "../base/failure.ts";
import { type Asking, deferred, moment } from "../base/questions.ts";
import type { Subscriber } from "../model/command.ts";
import type { Overrides } from "../model/routing.ts";
import type { Program } from "../template/handlebars/compile.ts";

const compileHandlebars = deferred(async () => (await import("../template/handlebars/compile.ts")).compileHandlebars);

/** A subscriber, with its templates ready for the event's value. */
export interface Recipient extends Pick<Subscriber, "trustScope"> {
  readonly agent: string;
  readonly model: string | null;
  readonly tools: readonly string[];
  readonly prompt: (value: string) => string;
  /** A system prompt that cannot be made costs nothing else. */
  readonly system: (value: string) => string | null | Failure;
}

export interface EventOptions extends Overrides {
  /** Whether anything will use the system prompts. */
  readonly withSystem?: boolean;
}

function* compile(source: Subscriber["prompt"], { partials }: Subscriber): Asking<Program | null> {
  return source && (yield* compileHandlebars(source, partials));
}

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
  const { id, iso: timestamp } = yield* moment();
  const recipients: Recipient[] = [];
  for (const subscriber of chosen) {
    const { agent, model, tools, variables } = subscriber;
    const render = (program: Program, value: string) =>
      program.render({ ...variables, event: { name, value, id, timestamp } });
    const prompt = yield* compile(subscriber.prompt, subscriber);
    let system: Recipient["system"];
    try {
      const program = options.withSystem ? yield* compile(subscriber.system, subscriber) : null;
      system = (value) => {
        try {
          return program && render(program, value).trim();
        } catch (error) {
          return asFailure(error);
        }
      };
    } catch (error) {
      const failure = asFailure(error);
      system = () => failure;
    }
    recipients.push({
      trustScope: subscriber.trustScope,
      agent,
      model: options.model ?? model,
      tools,
      system,
      prompt: (value) => prompt ? render(prompt, value) : value,
    });
  }
  return recipients;
}
