import type { ContentChunk, ToolCallUpdate } from "@agentclientprotocol/sdk";

export type TextListener = (text: string) => void;

/** What an agent has said and done so far in answer to one prompt. */
export class Turn {
  /** Aborted when the user stops the turn. */
  readonly signal: AbortSignal | undefined;
  readonly #onText: TextListener;
  readonly #toolCalls = new Map<string, ToolCallUpdate>();
  #messageId: ContentChunk["messageId"];
  #isAtLineStart = true;

  constructor(onText: TextListener, signal?: AbortSignal) {
    this.#onText = onText;
    this.signal = signal;
  }

  /** Passes on a piece of a message. A new message starts on a new line. */
  addChunk({ content, messageId }: ContentChunk): void {
    if (content.type !== "text" || !content.text) return;
    if (messageId && messageId !== this.#messageId) {
      this.endMessage();
      this.#messageId = messageId;
    }
    this.#say(content.text);
  }

  endMessage(): void {
    if (!this.#isAtLineStart) this.#say("\n");
  }

  /** Records news of a tool call, and returns all that is known of it. An agent sends only the fields that changed. */
  updateToolCall(update: ToolCallUpdate): ToolCallUpdate {
    const changes = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const { toolCallId } = update;
    const toolCall = { ...this.#toolCalls.get(toolCallId), ...Object.fromEntries(changes), toolCallId };
    this.#toolCalls.set(toolCallId, toolCall);
    return toolCall;
  }

  #say(text: string): void {
    this.#isAtLineStart = text.endsWith("\n");
    this.#onText(text);
  }
}
