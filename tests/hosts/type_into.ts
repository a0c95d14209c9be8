import * as acp from "@agentclientprotocol/sdk";
import { setTimeout as delay } from "node:timers/promises";
import { until } from "../support/project.ts";
import { inTerminal } from "../support/terminal.ts";

/** Starts the agent as an ACP agent, and gives `use` a function that opens a session. */
export async function withAcp(here, use) {
  const child = new Deno.Command(here.at(`../bin/${here.name}`), {
    args: [here.name === "qwen" ? "--acp" : "acp"],
    cwd: here.root,
    clearEnv: true,
    env: { ...here.env, PWD: here.root },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const sessions = new Map();
  /** What a session has reported. Its first update may come before its id does. */
  function reportsOf(sessionId) {
    if (!sessions.has(sessionId)) sessions.set(sessionId, { updates: [], offered: new Set() });
    return sessions.get(sessionId);
  }
  const { agent } = acp.client({ name: "test" })
    .onNotification("session/update", ({ params: { sessionId, update } }) => {
      const { updates, offered } = reportsOf(sessionId);
      updates.push(update);
      update.availableCommands?.forEach(({ name }) => offered.add(name));
    })
    .connect(acp.ndJsonStream(child.stdin, child.stdout));
  async function newSession() {
    const { sessionId } = await agent.request("session/new", { cwd: here.root, mcpServers: [] });
    const send = (text) => agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
    return { send, ...reportsOf(sessionId) };
  }
  try {
    await agent.request("initialize", { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: {} });
    return await use(newSession);
  } finally {
    child.kill();
    await child.status;
  }
}

/**
 * Runs `use` in a session with the agent over ACP, once it offers the command `awaited`. `use` gets a function that sends
 * a line, and the names of the commands on offer.
 */
export function inAcpSession(here, awaited, use) {
  return withAcp(here, async (newSession) => {
    const { send, offered } = await newSession();
    await until(() => offered.has(awaited), () => `${awaited} among ${[...offered]}`);
    return await use(send, offered);
  });
}

/** OpenCode 2 has no headless way to run a command, but both versions run one that is sent over ACP. */
function overAcp(here, line, isReady) {
  const name = line.slice(1).split(" ")[0];
  return inAcpSession(here, name, async (send) => {
    let sent;
    await until(async () => {
      const before = here.received.length;
      await send(line);
      await until(() => here.received.length > before);
      return isReady(sent = here.received[before]);
    });
    return sent;
  });
}

/**
 * Gives a line to the agent itself, as its user would type it, and gives what the model then receives. OpenCode takes in
 * tools in the background, so it is given the line until that `isReady`.
 */
export function typeInto(here, line, isReady = () => true) {
  if (here.name === "opencode") return overAcp(here, line, isReady);
  if (here.name === "codex") return here.sentBy("codex", "exec", line);
  if (here.name === "cline") return here.sentBy("cline", "--auto-approve", "false", line);
  return here.sentBy(here.name, "-p", line, ...here.name === "claude" ? ["--allowedTools", "Bash"] : ["--yolo"]);
}

const INTERFACES = {
  gemini: { start: "gemini", ready: /Type your message/ },
  opencode2: { start: "opencode --standalone", ready: /Build · base/ },
};

/**
 * Runs `use` in the agent's terminal interface, for what it offers nowhere else. `use` gets the terminal, and a function
 * that types a text, waits for the menu to show `item`, and presses Enter.
 */
export async function inInterface(here, use) {
  const { start, ready } = INTERFACES[here.id];
  let result;
  await inTerminal(here, async (terminal) => {
    const pick = async (text, item) => {
      terminal.type(text);
      await terminal.sees(item);
      // Gemini CLI takes an Enter that closely follows other keys for part of a paste.
      await delay(300);
      terminal.keys("Enter");
    };
    terminal.enter(start);
    await terminal.sees(ready);
    result = await use(terminal, pick);
  }, { width: 140 });
  return result;
}
