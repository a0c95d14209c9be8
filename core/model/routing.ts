/** `--agent` and `--model`. */
export interface Overrides {
  readonly agent?: string;
  readonly model?: string;
}

/** Who a prompt is meant for. With `subtask`, the prompt runs apart from the main conversation. */
export interface Routing {
  readonly agent: string | null;
  readonly model: string | null;
  readonly subtask: boolean;
}

/** The routing of a command that has none of its own. */
export function routingByOverrides({ agent, model }: Overrides): Routing {
  return { agent: agent ?? null, model: model ?? null, subtask: false };
}
