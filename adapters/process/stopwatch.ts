import { within } from "./time.ts";

/** Measures the time that passes outside its pauses. Pauses may overlap. */
export class Stopwatch {
  #pauses = 0;
  #pausedAt = 0;
  #pausedMs = 0;

  /** The reading in seconds. Only the difference between two readings has a meaning. */
  get seconds(): number {
    const now = this.#pauses ? this.#pausedAt : performance.now();
    return (now - this.#pausedMs) / 1000;
  }

  /** Waits for `work`, but rejects with `timeout` once `seconds` have passed outside the pauses. 0 means no limit. */
  async within<T>(work: Promise<T>, seconds: number, timeout: Error): Promise<T> {
    const deadline = this.seconds + seconds;
    let secondsLeft = seconds;
    while (true) {
      try {
        return await within(work, secondsLeft, () => timeout);
      } catch (error) {
        secondsLeft = deadline - this.seconds;
        if (error !== timeout || secondsLeft <= 0) throw error;
      }
    }
  }

  pause(): void {
    if (!this.#pauses) this.#pausedAt = performance.now();
    this.#pauses++;
  }

  resume(): void {
    this.#pauses--;
    if (!this.#pauses) this.#pausedMs += performance.now() - this.#pausedAt;
  }
}
