// Runs all the rows of `mod_rows.ts` in one session of a terminal interface, which is Letta Code's or slash's.
import { rmSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { command, mod } from "./code.ts";
import { MOD_ROWS } from "./mod_rows.ts";
import { denoScript, project, quote, until } from "./project.ts";
import { inTerminal } from "./terminal.ts";

const ROWS = Object.entries(MOD_ROWS);
export const TOOL_CALLS = ROWS.flatMap(([, { calls = [] }]) => calls);
export const TOOL_INPUT = { text: "given" };

const ROUND = 'fs.statSync(process.env.ROW_LOG + ".rounds", { throwIfNoEntry: false })?.size ?? 0';

/** What a row's source may call. `later` keeps a function for the command `/later` to call with its `ctx`. */
const PRELUDE = `
const round = ${ROUND};
const see = (value) => fs.appendFileSync(process.env.ROW_LOG, JSON.stringify([ROW, value, round]) + "\\n");
const fails = async (call) => { try { await call(); return false; } catch { return true; } };
const later = (call) => (globalThis.later ??= []).push((ctx) => Promise.resolve(ctx).then(call).catch((error) => see(error.message)));
const command = (id, run) => letta.commands.register({ id, description: "A row", run });
function tool(name, run) {
  const parameters = { type: "object", properties: { text: { type: "string" } } };
  letta.tools.register({ name, description: "A row", parameters, requiresApproval: false, run });
  letta.events.on("tool_end", ({ toolName, status, output }) => { if (toolName === name) see([status, output]); });
}`;

const RUN_LATER = `async (ctx) => {
  for (const call of calls) await call(ctx);
  fs.writeFileSync("round", String(round));
  return { type: "output", output: "All were called" };
}`;

/** Letta Code activates its mods more than once. The mod that loads last counts those rounds. */
const END_ROUND = `const round = ${ROUND};
fs.appendFileSync(process.env.ROW_LOG + ".rounds", "x");
const calls = globalThis.later.splice(0);
fs.writeFileSync("loaded", "");`;

function fileOf([name, { file, source }], index) {
  const text = mod(`${PRELUDE}\n${source}`, `import fs from "node:fs";\nconst ROW = ${JSON.stringify(name)};`);
  return [`~/.letta/mods/${file ?? `row${index}.js`}`, text];
}

export const ROW_FILES = {
  ...Object.fromEntries(ROWS.map(fileOf)),
  "~/.letta/mods/zz.js": mod(
    `${command("later", RUN_LATER)} ${END_ROUND}`,
    'import fs from "node:fs";',
  ),
};

/** What each row's mod has written to a log in one round, by the row's name. */
function readRowLog(here, log, wantedRound) {
  const entries = here.read(log).trim().split("\n").map((line) => JSON.parse(line))
    .filter(([, , round]) => round === wantedRound);
  return Object.fromEntries(
    ROWS.map(([name]) => [name, entries.filter(([row]) => row === name).map(([, seen]) => seen)]),
  );
}

/** The variables that the rows need, as the start of a line of shell. */
const rowVariables = (log) => `ROW_LOG=$PWD/${log} ROW_TOKEN=not-a-real-token`;

/**
 * Types the rows' lines into the program that `start` starts, and returns what each row saw. `sent` lists the agent's
 * prompts, each as "MODEL: TEXT". `isIdle` tells whether the program waits for a line.
 */
export async function runModRows(here, { start, isIdle, sent, beforeExit = async (_enter) => {} }) {
  const observed = new Map();
  await inTerminal(here, async (terminal) => {
    const screen = () => terminal.screen("-S", "-200");
    const comesTrue = (condition) => until(condition).then(() => true, () => (console.error(screen()), false));
    async function enter(line) {
      await until(() => isIdle(terminal), terminal.screen);
      terminal.type(line);
      await until(() => terminal.screen().includes(line), terminal.screen);
      // Letta Code takes an Enter that closely follows other keys for part of a paste.
      await delay(150);
      terminal.keys("Enter");
    }
    terminal.enter(`${rowVariables("seen")} ${start}; touch ended`);
    await until(() => here.exists("loaded"), terminal.screen);
    for (const [name, { line, shows, sends }] of ROWS.filter(([, { line }]) => line)) {
      await enter(line);
      const checks = [];
      if (shows) checks.push(await comesTrue(() => screen().includes(shows)));
      if (sends) checks.push(await comesTrue(() => sent().some((prompt) => prompt.includes(sends))));
      observed.set(name, checks);
    }
    await enter("/later");
    await terminal.sees(/All were called/);
    await beforeExit(enter);
    rmSync(here.at("loaded"));
    await enter("/reload");
    await until(() => here.exists("loaded"), terminal.screen);
    await enter("/exit");
    await until(() => here.exists("ended"), terminal.screen);
  }, { width: 140 });
  const seen = readRowLog(here, "seen", Number(here.read("round")));
  for (const [name, checks] of observed) seen[name].push(...checks);
  return seen;
}

/** What each row sees in `slash chat`. The agent there cannot call a mod's tools, so a script calls those. */
export async function seenInSlash() {
  const here = project({ ...ROW_FILES, "bin/agent": denoScript("support/acp_agent.ts"), "agent.log": "" });
  const prompts = () => here.read("agent.log").split("\n").slice(0, -1).map((line) => JSON.parse(line));
  const seen = await runModRows(here, {
    start: "slash chat --to agent",
    isIdle: (terminal) => /^>$/m.test(terminal.screen()),
    sent: () => prompts().map(({ model, text }) => `${model}: ${text}`),
  });
  const calls = TOOL_CALLS.map((name) => `await tools.${name}(${JSON.stringify(TOOL_INPUT)}).catch(() => {});`);
  here.shell(`${rowVariables("called")} slash tool execute ${quote(calls.join(""))}`);
  const called = readRowLog(here, "called", 0);
  for (const [name, row] of ROWS) if (row.calls) seen[name] = called[name];
  return seen;
}
