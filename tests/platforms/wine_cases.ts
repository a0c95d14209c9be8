// Runs files of conformance cases on Windows, under Wine.
// usage: deno run -A --no-check tests/platforms/wine_cases.ts --runner RUN.MJS [--only TEXT] [--skip NAME]… FILE…
// The cases' own runner reads the files. It exports no judge, so the one here compares Windows's paths with the cases'.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import path from "node:path";
import { parseArgs } from "node:util";
import { NODE, PACKAGE, windowsProject } from "./wine.ts";

/** What each of npm's shims ends in. Unlike cmd, it takes any argument. */
const LAUNCHER = `${PACKAGE}\\scripts\\launcher\\start.js`;

const forwardSlashes = (text) => text.replaceAll("\\", "/");

/** Writes each path in the scratch folder as the cases do, whether Windows or MSYS spelled it. */
const withPlainPaths = (text) =>
  text.replace(/(?:C:|\/c)([\\/]t[\\/][\w.@\\/-]+)/g, (_, rest) => `C:${forwardSlashes(rest)}`);

const mapTexts = (json, change) => JSON.parse(json, (_, value) => typeof value === "string" ? change(value) : value);

function contains(actual, expected) {
  if (expected === null || typeof expected !== "object") return actual === expected;
  if (actual === null || typeof actual !== "object") return false;
  if (Array.isArray(expected) && actual.length !== expected.length) return false;
  return Object.entries(expected).every(([key, value]) => contains(actual[key], value));
}

function layOut(project, files = {}) {
  for (const [name, content] of Object.entries(files)) {
    project.write({ [name]: content.base64 ? Buffer.from(content.base64, "base64") : content.text ?? content });
    // A program in Node gets the .cmd file that npm would give it.
    if (content.text?.startsWith("#!/usr/bin/env node")) {
      project.write({ [`${name}.cmd`]: `@node "%~dp0${path.basename(name)}" %*\r\n` });
    }
  }
}

function judge(expected, result, project) {
  const [stdout, stderr] = [result.stdout, result.stderr].map(withPlainPaths);
  const shown = JSON.stringify({ stdout, stderr });
  assert.equal(result.status, expected.exit ?? 0, `exit ${result.status}: ${shown}`);
  if ("stdout" in expected) assert.equal(stdout, expected.stdout && `${expected.stdout}\n`);
  if ("stderr" in expected) assert.equal(stderr.trimEnd(), expected.stderr);
  if ("json" in expected) {
    const holds = contains(mapTexts(result.stdout, withPlainPaths), expected.json);
    assert.ok(holds, `no ${JSON.stringify(expected.json)} in ${shown}`);
  }
  for (const text of expected.stdoutHas ?? []) assert.ok(stdout.includes(text), `stdout lacks ${text}: ${shown}`);
  for (const text of expected.stdoutLacks ?? []) assert.ok(!stdout.includes(text), `stdout has ${text}: ${shown}`);
  for (const text of expected.stderrHas ?? []) assert.ok(stderr.includes(text), `stderr lacks ${text}: ${shown}`);
  for (const name of expected.present ?? []) assert.ok(project.exists(name), `${name} is missing`);
  for (const name of expected.absent ?? []) assert.ok(!project.exists(name), `${name} exists`);
}

function runCase(template) {
  const project = windowsProject({}, { trusted: template.trust !== false, git: template.git !== false });
  const fill = (text) =>
    text.replaceAll("{root}", forwardSlashes(project.root)).replaceAll("{home}", forwardSlashes(project.home));
  const { files, cwd = ".", env, before = [], argv, stdin, ...expected } = JSON.parse(fill(JSON.stringify(template)));
  layOut(project, files);
  Deno.mkdirSync(project.at(cwd), { recursive: true });
  for (const args of before) {
    const { status, stderr } = project.run(NODE, [LAUNCHER, ...args], { cwd, env });
    assert.equal(status, 0, `the earlier call ${args.join(" ")} failed: ${stderr}`);
  }
  judge(expected, project.run(NODE, [LAUNCHER, ...argv], { cwd, env, input: stdin, seconds: 20 }), project);
}

const { values, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    runner: { type: "string" },
    only: { type: "string", default: "" },
    skip: { type: "string", multiple: true, default: [] },
  },
});
const { loadCases } = await import(path.resolve(values.runner));
const count = { passed: 0, failed: 0, skipped: 0 };
for (const each of positionals.flatMap(loadCases).filter(({ name }) => name.includes(values.only))) {
  // Wine 10 has no symbolic links.
  if (values.skip.includes(each.name) || Object.values(each.files ?? {}).some((file) => file.symlink)) {
    count.skipped++;
    continue;
  }
  try {
    runCase(each);
    count.passed++;
  } catch (error) {
    count.failed++;
    console.log(`FAIL ${each.name}\n     ${error.message.slice(0, 900)}`);
  }
}
console.log(`${count.passed} passed, ${count.failed} failed, ${count.skipped} skipped`);
Deno.exit(count.failed || !count.passed ? 1 : 0);
