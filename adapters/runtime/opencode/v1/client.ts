// The `client` that a plugin for version 1 of the API is given.
import type { Owner } from "../../registry.ts";
import { rejectWithoutHost, stubApi } from "../../unavailable.ts";
import { copyAsJson, propertiesOf, textOfContent, type UserObject } from "../../user_values.ts";
import { addNote, readMessages } from "./messages.ts";
import { currentTurn } from "./turn.ts";

/** What a call of the client resolves to. Plugins read `response` to see whether the call worked. */
function success(data: unknown, status = 200): object {
  return { data, response: new Response(null, { status }) };
}

/** Answers a call that slash does not implement. Logging and the terminal interface have no effect, and the rest rejects. */
function callUnimplemented(path: readonly string[]): Promise<unknown> {
  const [group, method] = path;
  if (group === "tui" || (group === "app" && method === "log")) return Promise.resolve(success(true));
  return rejectWithoutHost(`client.${path.join(".")}`, "OpenCode");
}

async function listMessages(owner: Owner, request?: UserObject): Promise<object> {
  const { limit } = propertiesOf(request?.query);
  const messages = await readMessages(owner);
  return success(typeof limit === "number" ? messages.slice(-limit) : messages);
}

/** A note goes with the command that is running, or else is shown at once. Any other prompt needs a model. */
async function sendNote(owner: Owner, method: "prompt" | "promptAsync", request?: UserObject): Promise<object> {
  // OpenCode's client sends the body as JSON, so what the plugin does to it afterwards has no effect.
  const body = propertiesOf(copyAsJson(request?.body));
  if (!body.noReply) return rejectWithoutHost(`client.session.${method}`, "OpenCode");
  const message = await addNote(owner, body);
  const turn = currentTurn();
  if (turn) turn.notes.push(copyAsJson(message));
  else await owner.registry.parent("note", textOfContent(message.parts)!);
  return method === "prompt" ? success(message) : success({}, 204);
}

export function createClient(owner: Owner): unknown {
  const session = {
    messages: (request?: UserObject) => listMessages(owner, request),
    prompt: (request?: UserObject) => sendNote(owner, "prompt", request),
    promptAsync: (request?: UserObject) => sendNote(owner, "promptAsync", request),
  };
  return stubApi(callUnimplemented, { session: stubApi(callUnimplemented, session, ["session"]) });
}
