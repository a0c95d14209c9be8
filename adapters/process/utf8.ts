export const NOT_UTF8 = "is not UTF-8 text, so some of its characters were replaced; iconv can convert it";

/** Decodes a stream of bytes, and notices whether any of them were not UTF-8. */
export class Utf8Decoder {
  private readonly lenient = new TextDecoder();
  /** A text may rightly hold the replacement character, so only a strict decoder can tell. */
  private readonly strict = new TextDecoder("utf-8", { fatal: true });
  private text = "";
  private isGarbled = false;

  add(bytes: Uint8Array, isLast = false): void {
    this.text += this.lenient.decode(bytes, { stream: !isLast });
    try {
      if (!this.isGarbled) this.strict.decode(bytes, { stream: !isLast });
    } catch {
      this.isGarbled = true;
    }
  }

  finish(): { text: string; isGarbled: boolean } {
    this.add(new Uint8Array(), true);
    return { text: this.text, isGarbled: this.isGarbled };
  }
}
