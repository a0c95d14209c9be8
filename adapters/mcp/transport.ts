import {
  deserializeMessage,
  type JSONRPCMessage,
  ProtocolErrorCode,
  type Transport,
} from "@modelcontextprotocol/server";
import process from "node:process";
import { isRecord } from "../../core/base/is_record.ts";
import { LIMITS } from "../../core/base/limits.ts";
import { note } from "../terminal/output.ts";
import { type RequestLine, requestLines } from "./request_lines.ts";

/** Room for the JSON round a prompt of the largest size. */
const ENVELOPE_BYTES = 64 * 1024;
const REQUEST_TOO_LARGE = "the request is over the limit of 32 MiB";

function parseOrNull(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

/**
 * Carries MCP on stdin and stdout. The SDK's own transport is not used, because it closes for good at a request that is
 * too large, does not answer a line that it cannot read, and drops the requests under way when its input ends.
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
    for await (const line of requestLines(Deno.stdin.readable, LIMITS.promptBytes + ENVELOPE_BYTES)) {
      this.#receive(line);
    }
  }

  #receive(line: RequestLine): void {
    if (line.isTooLarge) return this.#refuse(line.outline, ProtocolErrorCode.InvalidRequest, REQUEST_TOO_LARGE);
    if (!line.json.trim()) return;
    let message: JSONRPCMessage;
    try {
      message = deserializeMessage(line.json);
    } catch (error) {
      if (error instanceof SyntaxError) {
        this.#refuse(line.json, ProtocolErrorCode.ParseError, "the request is not valid JSON");
      } else {
        this.#refuse(line.json, ProtocolErrorCode.InvalidRequest, "the request is not a valid JSON-RPC message");
      }
      return;
    }
    this.onmessage?.(message);
  }

  /** Answers a line with an error, under the request's id if that can be read. */
  #refuse(json: string, code: number, message: string): void {
    note(message);
    const parsed = parseOrNull(json);
    const fields = isRecord(parsed) ? parsed : {};
    const isNotification = "method" in fields && !("id" in fields);
    const isResponse = "result" in fields || "error" in fields;
    if (isNotification || isResponse) return;
    const id = typeof fields.id === "string" || typeof fields.id === "number" ? fields.id : null;
    this.#write(`${JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } })}\n`);
  }
}
