/** One request to a model, in the same form for every maker's API. */
export interface Received {
  /** When it arrived, by `performance.now`. */
  readonly at: number;
  /** The request's JSON, as it was sent. */
  readonly body: string;
  readonly model: string;
  readonly effort?: string;
  readonly system: string;
  readonly tools: readonly string[];
  /** The text of the user's last message, less the parts that the agent adds of its own. */
  readonly prompt: string;
  /** All the text of all the messages. */
  readonly conversation: string;
}

type Content = string | readonly { text?: string }[] | null | undefined;

/** The fields that are read, of all four APIs. */
interface Body {
  model: string;
  reasoning_effort?: string;
  reasoning?: { effort?: string };
  instructions?: string;
  system?: Content;
  systemInstruction?: { parts: Content };
  messages: { role: string; content: Content }[];
  contents: { role: string; parts: Content }[];
  input: { role: string; content: Content }[];
  tools?: { name: string; function: { name: string }; functionDeclarations?: { name: string }[] }[];
}

export interface ToolCall {
  readonly name: string;
  readonly input: object;
}

interface Shape {
  readonly path: RegExp;
  readonly read: (body: Body, path: string) => Omit<Received, "at" | "body">;
  /** The server-sent events of an answer. */
  readonly answer: (text: string) => string[];
  /** The server-sent events of a call to a tool. */
  readonly call: (call: ToolCall) => string[];
}

const AGENTS_OWN = /^\s*<(system-reminder|command-message|session_context|environment_details)>/;
const COPILOTS_CLOCK = /^<current_datetime>.*\n\n/;

const texts = (content: Content) =>
  typeof content === "string" ? [content] : content?.map(({ text }) => text ?? "") ?? [];
const data = (value: object) => `data: ${JSON.stringify(value)}`;
const event = (type: string, value = {}) => `event: ${type}\n${data({ type, ...value })}`;

function readMessages(messages: Body["messages"]): Pick<Received, "prompt" | "conversation"> {
  const own = messages.filter(({ role }) => role === "user")
    .map(({ content }) => texts(content).filter((text) => !AGENTS_OWN.test(text)).join(""));
  return {
    prompt: own.findLast(Boolean)?.replace(COPILOTS_CLOCK, "") ?? "",
    conversation: messages.flatMap(({ content }) => texts(content)).join("\n"),
  };
}

const OPENAI: Shape = {
  path: /\/chat\/completions$/,
  read: ({ model, reasoning_effort: effort, messages, tools = [] }) => ({
    model,
    effort,
    system: messages.filter(({ role }) => role === "system").flatMap(({ content }) => texts(content)).join("\n"),
    tools: tools.map((tool) => tool.function.name),
    ...readMessages(messages.filter(({ role }) => role !== "system")),
  }),
  answer: (content) => [
    data({ choices: [{ index: 0, delta: { role: "assistant", content } }] }),
    data({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] }),
    "data: [DONE]",
  ],
  call: ({ name, input }) => {
    const call = { index: 0, id: "call_1", type: "function", function: { name, arguments: JSON.stringify(input) } };
    return [
      data({ choices: [{ index: 0, delta: { role: "assistant", tool_calls: [call] } }] }),
      data({ choices: [{ index: 0, delta: {}, finish_reason: "tool_calls" }] }),
      "data: [DONE]",
    ];
  },
};

const OPENAI_RESPONSES: Shape = {
  path: /\/responses$/,
  read: ({ model, reasoning, instructions = "", input, tools = [] }) => ({
    model,
    effort: reasoning?.effort,
    system: instructions,
    tools: tools.map(({ name }) => name),
    ...readMessages(input),
  }),
  answer: (text) => {
    const id = crypto.randomUUID();
    const message = { id, type: "message", role: "assistant", content: [] };
    return [
      event("response.created", { response: { id } }),
      event("response.output_item.added", { item: message }),
      event("response.output_text.delta", { delta: text }),
      event("response.output_item.done", { item: { ...message, content: [{ type: "output_text", text }] } }),
      event("response.completed", { response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } }),
    ];
  },
  call: ({ name, input }) => {
    const events = OPENAI_RESPONSES.answer("");
    const item = { type: "function_call", call_id: crypto.randomUUID(), name, arguments: JSON.stringify(input) };
    return [events[0]!, event("response.output_item.done", { item }), events.at(-1)!];
  },
};

const ANTHROPIC: Shape = {
  path: /\/messages$/,
  read: ({ model, system, messages, tools = [] }) => ({
    model,
    system: texts(system).join("\n"),
    tools: tools.map(({ name }) => name),
    ...readMessages(messages),
  }),
  answer: (text) => [
    event("message_start", {
      message: {
        id: crypto.randomUUID(),
        type: "message",
        role: "assistant",
        model: "mock",
        content: [],
        usage: { input_tokens: 1, output_tokens: 1 },
      },
    }),
    event("content_block_start", { index: 0, content_block: { type: "text", text: "" } }),
    event("content_block_delta", { index: 0, delta: { type: "text_delta", text } }),
    event("content_block_stop", { index: 0 }),
    event("message_delta", { delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } }),
    event("message_stop"),
  ],
  call: ({ name, input }) => [
    ANTHROPIC.answer("")[0]!,
    event("content_block_start", { index: 0, content_block: { type: "tool_use", id: "toolu_1", name, input: {} } }),
    event("content_block_delta", {
      index: 0,
      delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
    }),
    event("content_block_stop", { index: 0 }),
    event("message_delta", { delta: { stop_reason: "tool_use" }, usage: { output_tokens: 1 } }),
    event("message_stop"),
  ],
};

const GEMINI: Shape = {
  path: /:streamGenerateContent$/,
  read: ({ systemInstruction, contents, tools = [] }, path) => ({
    model: path.replace(/^.*\/|:.*$/g, ""),
    system: texts(systemInstruction?.parts).join("\n"),
    tools: tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
    ...readMessages(contents.map(({ role, parts }) => ({ role, content: parts }))),
  }),
  answer: (text) => [data({ candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP" }] })],
  call: ({ name, input }) => {
    const parts = [{ functionCall: { name, args: input } }];
    return [data({ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] })];
  },
};

export function shapeFor(path: string): Shape | undefined {
  return [OPENAI, OPENAI_RESPONSES, ANTHROPIC, GEMINI].find((shape) => shape.path.test(path));
}
