import type { Asking } from "../../base/questions.ts";
import { toml } from "../../formats/libraries.ts";
import { printFields } from "../../formats/print_fields.ts";
import type { Host } from "../../model/host.ts";
import type { Metadata } from "../../model/writer_spec.ts";

/** Lines that go, exactly as they are, before the keys that slash writes. */
export interface Preamble {
  readonly text: string;
  /** The keys that those lines set. These keys are not written a second time. */
  readonly keys: readonly string[];
}

export const NO_PREAMBLE: Preamble = { text: "", keys: [] };

/** The text of a command file in a host's own format, which is TOML or else Markdown with front matter. */
export function* commandFile(
  { writer }: Host,
  metadata: Metadata,
  template: string,
  preamble: Preamble,
): Asking<string> {
  const pairs = Object.entries(writer.keys(metadata))
    .filter(([key, value]) => value !== null && !preamble.keys.includes(key));
  const values = Object.fromEntries(pairs);
  if (writer.tomlKey) {
    const { printToml } = yield* toml();
    return preamble.text + printToml({ ...values as Record<string, string>, [writer.tomlKey]: template });
  }
  const keyLines = yield* printFields(values);
  return `---\n${preamble.text}${keyLines}---\n\n${template}\n`;
}
