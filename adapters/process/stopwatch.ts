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

  pause(): void {
    if (!this.#pauses) this.#pausedAt = performance.now();
    this.#pauses++;
  }

  resume(): void {
    this.#pauses--;
    if (!this.#pauses) this.#pausedMs += performance.now() - this.#pausedAt;
  }
}
