import type { Asking } from "../../base/questions.ts";
import type { Host } from "../../model/host.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Says which agents exist. Many commands name the same agent, so each is looked up only once. */
export class KnownAgents {
  readonly #answers = new Map<string, boolean>();

  constructor(private readonly workspace: Workspace) {}

  *has(host: Host, agent: string): Asking<boolean> {
    const key = `${host.id} ${agent}`;
    let isKnown = this.#answers.get(key);
    if (isKnown === undefined) {
      isKnown = host.agent !== undefined && (yield* host.agent(agent, this.workspace)) !== null;
      this.#answers.set(key, isKnown);
    }
    return isKnown;
  }
}
