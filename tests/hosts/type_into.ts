import * as acp from "@agentclientprotocol/sdk";
import { until } from "../support/project.ts";

/** OpenCode 2 has no headless way to run a command, but both versions run one that is sent over ACP. */
async function overAcp(here, line, isReady) {
  const child = new Deno.Command(here.at("../bin/opencode"), {
    args: ["acp"],
    cwd: here.root,
    clearEnv: true,
    env: { ...here.env, PWD: here.root },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const offered = new Set();
  const { agent } = acp.client({ name: "test" })
    .onNotification(
      "session/update",
      ({ params }) => params.update.availableCommands?.forEach(({ name }) => offered.add(name)),
    )
    .connect(acp.ndJsonStream(child.stdin, child.stdout));
  try {
    await agent.request("initialize", { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: {} });
    const { sessionId } = await agent.request("session/new", { cwd: here.root, mcpServers: [] });
    const name = line.slice(1).split(" ")[0];
    await until(() => offered.has(name), () => `${name} among ${[...offered]}`);
    let sent;
    await until(async () => {
      const before = here.received.length;
      await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text: line }] });
      await until(() => here.received.length > before);
      return isReady(sent = here.received[before]);
    });
    return sent;
  } finally {
    child.kill();
    await child.status;
  }
}

/**
 * Gives a line to the agent itself, as its user would type it, and gives what the model then receives. OpenCode takes in
 * tools in the background, so it is given the line until that `isReady`.
 */
export function typeInto(here, line, isReady = () => true) {
  if (here.name === "opencode") return overAcp(here, line, isReady);
  return here.sentBy(here.name, "-p", line, ...here.name === "claude" ? ["--allowedTools", "Bash"] : ["--yolo"]);
}
