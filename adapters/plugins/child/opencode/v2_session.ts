import { LIMITS } from "../../../../core/base/limits.ts";
import { paragraphs } from "../../../../core/base/text.ts";
import type { Outcome } from "../../../../core/model/result.ts";
import { type Owner, ownHost } from "../registry.ts";
import { requireFunction, type Written } from "../values.ts";
import { callIds, runHooks, SESSION_ID } from "./hooks.ts";

interface Running {
  readonly caller: string;
  /** What it has sent so far. A text may still be on its way. */
  readonly sent: { text: Promise<string>; wakesModel: boolean }[];
}

/** The commands that are running, by the id of their session. */
const sessions = new Map<unknown, Running>();

async function send(
  { sessionID }: Written,
  wakesModel: boolean,
  make: (caller: string) => string | Promise<string>,
): Promise<object> {
  const running = sessions.get(sessionID) ?? [...sessions.values()].at(-1);
  if (!running) throw new Error("outside a command, sending to a session needs a running OpenCode, which slash is not");
  const text = Promise.resolve(running.caller).then(make);
  running.sent.push({ text, wakesModel });
  return { id: `msg_${crypto.randomUUID()}`, sessionID, text: await text };
}

/** The part of `ctx.session` that slash has. */
export function sessionFor(owner: Owner): object {
  const { surroundings, parent } = owner.registry;
  const rewritten = async (written: Written, text: string) => {
    const event = { ...callIds(owner), prompt: { ...written, text }, delivery: written.delivery ?? "steer" };
    await runHooks(owner, "prompt", event);
    return String(event.prompt.text);
  };
  return {
    prompt: (written: Written) => send(written, true, () => rewritten(written, String(written.text ?? ""))),
    synthetic: (written: Written) => send(written, written.resume !== false, () => String(written.text ?? "")),
    command: (written: Written) =>
      send(written, true, async (caller) => {
        const name = String(written.name);
        const text = await parent("expand", { name, line: String(written.text ?? ""), caller });
        // What a plugin's command sent has been through the hooks already.
        return ownHost(owner).commands.current().get(name)?.value.run ? text : await rewritten(written, text);
      }),
    get: ({ sessionID = SESSION_ID } = {}) =>
      Promise.resolve({ id: sessionID, location: { directory: surroundings.cwd } }),
    context: () => Promise.resolve([]),
  };
}

export function addCommand(owner: Owner, written: Written): () => void {
  if (typeof written.name !== "string" || !written.name) throw new Error("a command needs a name");
  const { name, description } = written;
  const execute = requireFunction(written.execute, `execute of the command "${name}"`);
  return ownHost(owner).commands.add(owner, name, {
    name,
    description: typeof description === "string" ? description : null,
    hint: null,
    seconds: LIMITS.modSeconds,
    async run({ line, caller = "" }): Promise<Outcome> {
      const sessionID = sessions.size ? `${SESSION_ID}_${crypto.randomUUID()}` : SESSION_ID;
      const { sent } = sessions.set(sessionID, { caller, sent: [] }).get(sessionID)!;
      try {
        await execute.call(written, { sessionID, prompt: { text: line }, delivery: "steer" });
      } finally {
        sessions.delete(sessionID);
      }
      const text = paragraphs(...await Promise.all(sent.map((message) => message.text.catch(() => ""))));
      if (sent.some(({ wakesModel }) => wakesModel)) return { type: "prompt", prompt: text };
      return sent.length ? { type: "output", output: text, success: true } : { type: "handled" };
    },
  });
}
