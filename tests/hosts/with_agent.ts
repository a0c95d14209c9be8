import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { it } from "node:test";
import { link, project } from "../support/project.ts";
import { newerNode, programOf, RELEASES } from "./install.ts";
import { startMockModel } from "./mock_model.ts";
import { offlineSettings } from "./offline_settings.ts";

export const OPENCODES = ["opencode1", "opencode2"];

/** The builder's own ways to run a program block, and the mock model could not answer. */
function run(here, program, args) {
  const env = { ...here.env, PWD: here.root };
  const child = spawn(program, args, { cwd: here.root, env, stdio: ["ignore", "pipe", "pipe"], timeout: 90_000 });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => output[name] += text);
  return new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
}

/** Runs `use` with a scratch project that has a real agent on its PATH, and a mock model behind that. */
export async function withAgent(id, files, use) {
  const model = startMockModel(undefined, { countsEveryRequest: id === "llm" });
  try {
    const { name } = RELEASES[id];
    const settings = offlineSettings(id, model.url);
    const programs = { [`../bin/${name}`]: link(programOf(id)) };
    if (id === "letta" || id === "pi" || id === "qwen") programs["../bin/node"] = link(newerNode());
    const here = project({ ...settings.files, ...programs, ...files }, settings);
    const attempt = (program, ...args) => run(here, here.at(`../bin/${program}`), args);
    /** Runs a program that must send the model one turn, and gives that turn with the program's output. */
    const sentBy = async (...argv) => {
      const before = model.received.length;
      const { status, stdout, stderr } = await attempt(...argv);
      assert.deepEqual({ status, turns: model.received.length - before }, { status: 0, turns: 1 }, stdout + stderr);
      return { ...model.received.at(-1), stdout, stderr };
    };
    for (const args of settings.setUp ?? []) {
      const { status, stdout, stderr } = await attempt(name, ...args);
      assert.equal(status, 0, stdout + stderr);
    }
    await use({ ...here, id, name, received: model.received, callTool: model.callTool, attempt, sentBy });
  } finally {
    await model.close();
  }
}

/** One test for each of these agents. */
export function itOn(ids, sentence, files, use) {
  for (const id of ids) it(`${id}: ${sentence}`, () => withAgent(id, files, use));
}
