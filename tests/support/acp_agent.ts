// An agent on the official SDK. It answers with what it was sent, and logs that with its session's state.
import * as acp from "@agentclientprotocol/sdk";

const sessions = new Map();
const exists = (path) => Deno.stat(path).then(() => true, () => false);

/** How this agent differs from the plain one. */
const quirks = JSON.parse(Deno.env.get("AGENT_QUIRKS") ?? "{}");

function open(past = []) {
  const sessionId = `s${sessions.size + 1}`;
  sessions.set(sessionId, { mode: "build", model: quirks.model ?? "acme/base", past: [...past] });
  const option = (id) => ({
    id,
    name: id,
    category: id,
    type: "select",
    currentValue: sessions.get(sessionId)[id],
    options: [],
  });
  if (Deno.env.get("AGENT_HAS_MODES")) return { sessionId, modes: { currentModeId: "build", availableModes: [] } };
  return { sessionId, configOptions: [option("mode"), option("model"), ...quirks.options ?? []] };
}

async function prompt({ params: { sessionId, prompt: [{ text }] }, client }) {
  const session = sessions.get(sessionId);
  const { mode, model, past, ...others } = session;
  const update = (update) => client.notify("session/update", { sessionId, update });
  const say = (text) =>
    client.notify("session/update", {
      sessionId,
      update: { sessionUpdate: "agent_message_chunk", content: { type: "text", text } },
    });
  const system = Deno.env.get("GEMINI_SYSTEM_MD") && Deno.readTextFileSync(Deno.env.get("GEMINI_SYSTEM_MD"));
  const entry = { ...others, sessionId, mode, model, text, past, args: Deno.args, system, pid: Deno.pid };
  Deno.writeTextFileSync("agent.log", `${JSON.stringify(entry)}\n`, { append: true });
  past.push(text);
  if (text === "die") Deno.exit(9);
  for (const each of quirks.updates ?? []) await update(each);
  if (text === "/undo" && quirks.switchesTo) {
    session.model = quirks.switchesTo;
    const option = { id: "model", name: "model", type: "select", currentValue: session.model, options: [] };
    await update({ sessionUpdate: "config_option_update", configOptions: [option] });
  }
  if (text === "think") { while (!await exists("go")) await new Promise((resolve) => setTimeout(resolve, 20)); }
  if (text === "wait") {
    await say("waiting\n");
    while (!session.cancelled && !await exists("go")) await new Promise((resolve) => setTimeout(resolve, 20));
    if (session.cancelled) return (session.cancelled = false, { stopReason: "cancelled" });
  }
  if (text.endsWith("edit")) {
    const options = [{ optionId: "yes", name: "Allow", kind: "allow_once" }, {
      optionId: "no",
      name: "Reject",
      kind: "reject_once",
    }];
    await update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Write" });
    await update({ sessionUpdate: "tool_call_update", toolCallId: "1", title: "Write a.txt" });
    const toolCall = { toolCallId: "1", ...await Deno.readTextFile("tool_call.json").then(JSON.parse, () => ({})) };
    const { outcome } = await client.request("session/request_permission", { sessionId, toolCall, options });
    Deno.writeTextFileSync("outcome", outcome.outcome);
    await say(`${outcome.optionId}; `);
  }
  await say("heard: ");
  await say(text.split("\n").at(-1));
  return { stopReason: "end_turn" };
}

acp.agent({ name: "mock" })
  .onRequest(
    "initialize",
    () => ({
      protocolVersion: quirks.protocolVersion ?? acp.PROTOCOL_VERSION,
      authMethods: quirks.authMethods,
      agentCapabilities: { sessionCapabilities: { fork: {}, additionalDirectories: {}, ...quirks.capabilities } },
      agentInfo: { name: Deno.env.get("AGENT_NAME") ?? "mock", version: "1" },
    }),
  )
  .onRequest("session/new", (params) => params, async ({ client, params }) => {
    if (quirks.authMethods) throw acp.RequestError.authRequired();
    const session = open();
    Object.assign(sessions.get(session.sessionId), { folders: params.additionalDirectories, meta: params._meta });
    sessions.get(session.sessionId).systemPrompt = params.systemPrompt;
    const update = {
      sessionUpdate: "available_commands_update",
      availableCommands: [{ name: "undo", description: "Undo" }],
    };
    const announce = () => client.notify("session/update", { sessionId: session.sessionId, update });
    if (quirks.announcesLate) setTimeout(announce, 300);
    else await announce();
    return session;
  })
  .onRequest("session/fork", (params) => params, ({ params }) => open(sessions.get(params.sessionId).past))
  .onRequest("session/set_config_option", ({ params: { sessionId, configId, value } }) => {
    if (value === "nobody") throw acp.RequestError.invalidParams();
    sessions.get(sessionId)[configId] = value;
    return { configOptions: [] };
  })
  .onRequest("session/close", ({ params }) => (Deno.writeTextFileSync("closed", params.sessionId), {}))
  .onRequest("session/set_mode", ({ params: { sessionId, modeId } }) => {
    sessions.get(sessionId).mode = modeId;
    return {};
  })
  .onRequest("session/prompt", prompt)
  .onNotification("session/cancel", ({ params }) => void (sessions.get(params.sessionId).cancelled = true))
  .connect(acp.ndJsonStream(Deno.stdout.writable, Deno.stdin.readable));
