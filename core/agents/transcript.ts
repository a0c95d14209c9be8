import { paragraphs } from "../base/text.ts";
import type { Message } from "../model/plugin_protocol.ts";

/** A message for an agent that was not there for the `earlier` ones. */
export function withEarlier(earlier: readonly Message[], text: string): string {
  const lines = earlier.map((message) => `<${message.role}>\n${message.text}\n</${message.role}>`);
  return lines.length ? paragraphs(`<earlier-conversation>\n${lines.join("\n")}\n</earlier-conversation>`, text) : text;
}

/**
 * Over ACP a leading `/` makes a command, even after white space, and so in Gemini CLI does `$` before a name. A word
 * joiner, which shows as nothing, prevents that.
 */
export function asPlainMessage(prompt: string): string {
  return /^\s*(\/|\$\s*[a-z])/i.test(prompt) ? `\u2060${prompt}` : prompt;
}
