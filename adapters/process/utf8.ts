/** The end of the warning about input that `Utf8Decoder` found to be garbled. */
export const NOT_UTF8 = "is not UTF-8 text, so some of its characters were replaced; iconv can convert it";

/** Decodes a stream of bytes, and notices whether any of them were not UTF-8. */
export class Utf8Decoder {
  readonly #lenient = new TextDecoder();
  /** Valid text may contain the replacement character, so only a strict decoder can tell that bytes were invalid. */
  readonly #strict = new TextDecoder("utf-8", { fatal: true });
  #text = "";
  #isGarbled = false;

  add(bytes: Uint8Array, options: TextDecodeOptions = { stream: true }): void {
    this.#text += this.#lenient.decode(bytes, options);
    if (this.#isGarbled) return;
    try {
      this.#strict.decode(bytes, options);
    } catch {
      this.#isGarbled = true;
    }
  }

  finish(): { text: string; isGarbled: boolean } {
    this.add(new Uint8Array(), { stream: false });
    return { text: this.#text, isGarbled: this.#isGarbled };
  }
}
