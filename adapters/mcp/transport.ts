import {
  type JSONRPCMessage,
  parseJSONRPCMessage,
  ProtocolErrorCode,
  type Transport,
} from "@modelcontextprotocol/server";
import process from "node:process";
import { isRecord } from "../../core/base/is_record.ts";
import { LIMITS } from "../../core/base/limits.ts";
import { byteLength } from "../../core/base/text.ts";
import { explainFailure } from "../terminal/output.ts";

/** Room for the JSON round a prompt of the largest size. */
const ENVELOPE_BYTES = 64 * 1024;
const JSON_ESCAPE = /\\(?:u[\da-f]{4}|.)/gi;

/** Splits a stream into lines of JSON. A line of over `limit` bytes is not kept, and null stands in its place. */
async function* linesOf(stream: AsyncIterable<Uint8Array>, limit: number): AsyncGenerator<string | null> {
  const decoder = new TextDecoder();
  let line = "";
  let size = 0;
  for await (const chunk of stream) {
    for (const [index, part] of decoder.decode(chunk, { stream: true }).split("\n").entries()) {
      if (index > 0) {
        yield size > limit ? null : line;
        line = "";
        size = 0;
      }
      // An escape counts as one byte, so that the limit does not depend on how a client spells its text.
      size += byteLength(part.replace(JSON_ESCAPE, "_"));
      line = size > limit ? "" : line + part;
    }
  }
  yield size > limit ? null : line;
}

/**
 * Carries MCP on stdin and stdout. The SDK's own transport would not do: it closes for good at a request that is too
 * large, does not answer an unreadable line, and drops the requests under way when stdin ends.
 */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;

  readonly #inputEnded = Promise.withResolvers<void>();
  readonly #outputClosed = Promise.withResolvers<void>();

  /** Settles when every line of stdin has been passed on. */
  readonly inputEnded = this.#inputEnded.promise;
  /** Settles when a write has shown that no one reads stdout any more. */
  readonly outputClosed = this.#outputClosed.promise;

  start(): Promise<void> {
    process.stdout.on("error", () => this.#outputClosed.resolve());
    this.#read().catch((error) => this.onerror?.(error)).finally(this.#inputEnded.resolve);
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    return this.#write(`${JSON.stringify(message)}\n`);
  }

  close(): Promise<void> {
    this.onclose?.();
    return Promise.resolve();
  }

  /** Finds out whether stdout is still read. Only a write tells that, and JSON allows a space before a message. */
  probe(): Promise<void> {
    return this.#write(" ");
  }

  /** Settles when all that was sent so far has left this process. */
  flush(): Promise<void> {
    return this.#write("");
  }

  #write(text: string): Promise<void> {
    return new Promise((resolve) => {
      try {
        process.stdout.write(text, () => resolve());
      } catch {
        // The offline build's runtime throws on a closed pipe, where Deno 2 emits an error event.
        this.#outputClosed.resolve();
        resolve();
      }
    });
  }

  async #read(): Promise<void> {
    for await (const line of linesOf(Deno.stdin.readable, LIMITS.promptBytes + ENVELOPE_BYTES)) {
      if (line === null) {
        this.#refuse(null, ProtocolErrorCode.InvalidRequest, "the request is over the limit of 32 MiB");
      } else if (line.trim()) this.#receive(line);
    }
  }

  #receive(line: string): void {
    let json: unknown;
    let message: JSONRPCMessage;
    try {
      json = JSON.parse(line);
      message = parseJSONRPCMessage(json);
    } catch {
      if (json === undefined) return this.#refuse(null, ProtocolErrorCode.ParseError, "the request is not valid JSON");
      return this.#refuse(json, ProtocolErrorCode.InvalidRequest, "the request is not a valid JSON-RPC message");
    }
    this.onmessage?.(message);
  }

  /** Answers a request with an error, under the request's id if that can be read. */
  #refuse(request: unknown, code: number, message: string): void {
    explainFailure(message);
    const fields = isRecord(request) ? request : {};
    const isNotification = "method" in fields && !("id" in fields);
    const isResponse = "result" in fields || "error" in fields;
    if (isNotification || isResponse) return;
    const id = typeof fields.id === "string" || typeof fields.id === "number" ? fields.id : null;
    this.#write(`${JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } })}\n`);
  }
}
