import { type Received, shapeFor } from "./model_shapes.ts";

export interface MockModel {
  /** `http://127.0.0.1:PORT`, with no path. */
  readonly url: string;
  /** The turns so far. A request without tools, such as one for a title, is none. */
  readonly received: readonly Received[];
  readonly close: () => Promise<void>;
}

/** Serves OpenAI's, Anthropic's and Gemini's APIs on loopback. It answers the Nth turn with `Answer N.` */
export function startMockModel(onTurn: (turn: Received) => void = () => {}): MockModel {
  const received: Received[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const at = performance.now();
    const { pathname } = new URL(request.url);
    const shape = shapeFor(pathname);
    if (!shape) return new Response("{}", { status: 404 });
    const body = await request.text();
    const turn = { ...shape.read(JSON.parse(body), pathname), at, body };
    if (turn.tools.length) received.push(turn), onTurn(turn);
    const events = shape.answer(turn.tools.length ? `Answer ${received.length}.` : "A title");
    return new Response(events.map((event) => `${event}\n\n`).join(""), {
      headers: { "content-type": "text/event-stream" },
    });
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, received, close: () => server.shutdown() };
}
