// Holds the real OpenCode to a table of plugins. The ordinary suite holds slash to the same table with `itFollows`.
import assert from "node:assert/strict";
import { it } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { assertGives, filesOf, itFollows, routed, type Table, toolCallOf } from "../support/plugin_table.ts";
import { until } from "../support/project.ts";
import { withAcp } from "./type_into.ts";
import { withAgent } from "./with_agent.ts";

const textOf = (content) => typeof content === "string" ? content : content.map(({ text }) => text ?? "").join("\n");

function messagesOf(turn, role) {
  return JSON.parse(turn.body).messages.filter((message) => message.role === role);
}

/** The user's messages of a turn as slash would print them: their texts, with a blank line between them. */
function promptOf(turn) {
  const parts = messagesOf(turn, "user").flatMap(({ content }) => content.map?.(({ text }) => text) ?? content);
  return parts.filter((text) => text && !text.startsWith("<system-reminder>")).map((text) => text.trim()).join("\n\n");
}

/** OpenCode 2 ends a command before it asks the model, so this waits until no more turns come. */
async function settle(here, before, expectsTurn) {
  for (let tries = expectsTurn ? 250 : 25; tries > 0 && here.received.length === before; tries--) await delay(20);
  for (let seen = before; seen < here.received.length; await delay(200)) seen = here.received.length;
}

async function runCommand(here, session, row) {
  const before = here.received.length;
  const { gives } = row.host ?? row;
  const failure = await session.send(row.command).then(() => null, (error) => error);
  await settle(here, before, !failure && gives !== null);
  if (failure) return { error: `${failure.message} ${JSON.stringify(failure.data)}` };
  if (here.received.length === before) return null;
  const turn = here.received.at(-1);
  const agent = /You are the agent called (\w+)/.exec(turn.system)?.[1];
  return routed(promptOf(turn), agent, `acme/${turn.model}${turn.effort ? `#${turn.effort}` : ""}`);
}

async function callTool(here, session, { name, input }) {
  here.callTool(name, input);
  await session.send("Call the tool.");
  const text = textOf(messagesOf(here.received.at(-1), "tool").at(-1).content);
  return session.updates.findLast(({ status }) => status)?.status === "failed" ? { error: text } : text;
}

/** Runs all rows in one process of the host, each in a session of its own. */
async function runInHost(id, table: Table) {
  const results = new Map();
  await withAgent(id, filesOf(table), (here) =>
    withAcp(here, async (newSession) => {
      const first = await newSession();
      await until(() => first.offered.has("ready"));
      await runCommand(here, first, { command: "/ready" });
      for (const row of Object.values(table.rows)) {
        const session = await newSession();
        const running = row.command ? runCommand(here, session, row) : callTool(here, session, toolCallOf(row));
        results.set(row, await running.catch((error) => ({ unanswered: error.message })));
      }
    }));
  return results;
}

/** For each row, one test of the host `id` and one of slash. Both must give the same, unless the row says why not. */
export function comparePlugins(id: "opencode1" | "opencode2", table: Table) {
  let results;
  for (const [sentence, row] of Object.entries(table.rows)) {
    it(`${id}: ${sentence}`, async () => {
      results ??= runInHost(id, table);
      const actual = (await results).get(row);
      const { gives } = row.host ?? row;
      // Over ACP, OpenCode says that a command failed but not why.
      if (row.command && gives?.error) assert.ok(actual?.error, JSON.stringify(actual));
      else assertGives(actual, gives);
    });
  }
  itFollows(table);
}
