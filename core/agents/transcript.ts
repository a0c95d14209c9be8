import { paragraphs, WORD_JOINER } from "../base/text.ts";
import type { Message } from "../model/code/plugin_protocol.ts";

/** Over ACP a leading `/` makes a command, even after white space. In Gemini CLI, so does a `$` before a name. */
const STARTS_LIKE_COMMAND = /^\s*(\/|\$\s*[a-z])/i;

/** Puts earlier messages before a text, for an agent that has not seen them. */
export function withEarlierMessages(earlier: readonly Message[], text: string): string {
  if (!earlier.length) return text;
  const elements = earlier.map((message) => `<${message.role}>\n${message.text}\n</${message.role}>`);
  return paragraphs(`<earlier-conversation>\n${elements.join("\n")}\n</earlier-conversation>`, text);
}

/** Keeps an agent from taking a prompt for one of its own commands, by putting an invisible character first. */
export function asPlainMessage(prompt: string): string {
  return STARTS_LIKE_COMMAND.test(prompt) ? WORD_JOINER + prompt : prompt;
}
