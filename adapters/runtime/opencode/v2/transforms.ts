// A transform is a function with which a plugin edits the tools or the commands. OpenCode calls it once `setup` has
// returned, or sooner if a list is asked for, and calls all of them afresh on `reload()`.
import { nextRank, type Unregister } from "../../registrations.ts";
import type { Owner } from "../../registry.ts";
import type { UserFunction } from "../../user_values.ts";

/** What an editor needs so that its changes keep their place among those of other files, and can be taken back. */
export interface Changes {
  readonly rank: number;
  readonly undoSteps: Unregister[];
}

interface Transform extends Changes {
  readonly owner: Owner;
  readonly run: (changes: Changes) => unknown;
  hasRun: boolean;
}

/** The transforms of one thing, such as the tools, in the order in which plugins registered them. */
export class Transforms {
  #transforms: Transform[] = [];

  /** Adds a transform that has yet to run, and returns a function that removes it. */
  add(owner: Owner, edit: UserFunction, createEditor: (changes: Changes) => object): Unregister {
    const run = (changes: Changes) => edit(createEditor(changes));
    const transform = { owner, run, rank: nextRank(), undoSteps: [], hasRun: false };
    this.#transforms.push(transform);
    return () => {
      this.undoAll();
      this.#transforms = this.#transforms.filter((other) => other !== transform);
    };
  }

  /** Takes back every change, so that `runPending` starts from nothing. */
  undoAll(): void {
    for (const transform of this.#transforms) {
      for (const undo of transform.undoSteps.splice(0)) undo();
      transform.hasRun = false;
    }
  }

  /** Runs the transforms that have not run. If one throws, the later ones still run before its error is thrown. */
  async runPending(): Promise<void> {
    const errors: unknown[] = [];
    for (const transform of this.#transforms) {
      if (transform.hasRun || transform.owner.failed) continue;
      transform.hasRun = true;
      try {
        const running = transform.run(transform);
        // Without a pause here, no call can find the tools half rebuilt.
        if (running instanceof Promise) await running;
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length) throw errors[0];
  }
}
