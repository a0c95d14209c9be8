import { type Received, shapeFor } from "./model_shapes.ts";

type ToolInput = object | ((turn: Received) => object);

export interface MockModel {
  /** `http://127.0.0.1:PORT`, with no path. */
  readonly url: string;
  /** The turns so far. A request without tools, such as one for a title, is none. */
  readonly received: readonly Received[];
  /** Makes the model answer the next turn by calling a tool. A function makes the input from that turn. */
  readonly callTool: (name: string, input: ToolInput) => void;
  readonly close: () => Promise<void>;
}

/** Serves OpenAI's, Anthropic's and Gemini's APIs on loopback. It answers the Nth turn with `Answer N.` */
export function startMockModel(
  onTurn: (turn: Received) => void = () => {},
  { countsEveryRequest = false } = {},
): MockModel {
  const toolCalls: { name: string; input: ToolInput }[] = [];
  const received: Received[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const at = performance.now();
    const { pathname } = new URL(request.url);
    if (pathname === "/v1/models") return Response.json({ object: "list", data: [{ id: "base" }, { id: "large" }] });
    const shape = shapeFor(pathname);
    if (!shape) return new Response("{}", { status: 404 });
    const body = await request.text();
    const turn = { ...shape.read(JSON.parse(body), pathname), at, body };
    const isTurn = countsEveryRequest || turn.tools.length > 0;
    if (isTurn) {
      received.push(turn);
      onTurn(turn);
    }
    const call = isTurn ? toolCalls.shift() : undefined;
    const input = typeof call?.input === "function" ? call.input(turn) : call?.input;
    const events = call
      ? shape.call({ name: call.name, input })
      : shape.answer(isTurn ? `Answer ${received.length}.` : "A title");
    return new Response(events.map((event) => `${event}\n\n`).join(""), {
      headers: { "content-type": "text/event-stream" },
    });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    received,
    callTool: (name, input) => toolCalls.push({ name, input }),
    close: () => server.shutdown(),
  };
}
