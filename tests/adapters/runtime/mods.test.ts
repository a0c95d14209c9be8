import assert from "node:assert/strict";
import { sep } from "node:path";
import { it } from "node:test";
import { command, mod, outputs } from "../../support/code.ts";
import { isRunning, NOT_OFFLINE, project } from "../../support/project.ts";
import { WITH_DEV_FD } from "../../support/system.ts";

/** A project whose user has these files in `~/.letta/mods/`. */
function withMods(mods) {
  const files = Object.entries(mods).map(([name, text]) => [`~/.letta/mods/${name}`, text]);
  return project(Object.fromEntries(files));
}

const IMPORT_FS = 'import fs from "node:fs";';

it("each kind of result prints as Letta would send it", () => {
  const returns = (id, result) => command(id, `(ctx) => (${result})`);
  const here = withMods({
    "a.ts": mod([
      returns("ask", '{ type: "prompt", content: ctx.argv.join("|") as string }'),
      returns("bad", '{ type: "output", output: "no", success: false }'),
      returns("done", '(console.log("noise"), { type: "handled" })'),
    ].join("")),
  });
  here.shell("echo piped | slash '/ask \"a b\" c'").prints("<system-reminder>\na b|c\n</system-reminder>\n\npiped");
  assert.deepEqual([here.slash("bad").status, here.slash("bad").stdout], [1, "no\n"]);
  here.slash("done").prints("").says("noise");
  here.slash("--dry-run", "done").prints(/a.ts, and was not run/).says("");
});

it("a file that throws, exits, hangs or does not compile costs only its own commands", () => {
  const throwLate = 'setTimeout(() => { throw new Error("late"); }).unref();';
  const pause = "await new Promise((go) => setTimeout(go, 20));";
  const here = withMods({
    "a.js": mod(`${outputs("lost", 1)}\nthrow new Error("no key");`),
    "b.js": "process.exit(0)",
    "c.js": mod("for (;;);"),
    "d.ts": "\nconst a: = 1",
    "e.js": 'import "left-pad";',
    "f.js": mod(throwLate + pause + outputs("fine", '"fine"')),
  });
  const warnings =
    /late[^]*a.js:4: no key[^]*b.js:1: .*process.exit[^]*c.js: .*limit of 5 s[^]*d.ts:2: [^]*e.js:1: cannot find the module "left-pad"/;
  here.slash("list", "--from", "letta", "--timeout", "5").prints("fine\tAbout fine").says(warnings);
});

it("an unknown command names the mods that did not load", () => {
  withMods({ "a.js": "(" }).slash("gone").fails(2, /did not load: ~\/.letta\/mods\/a.js/);
});

it("a command that throws names its line, and its disposer still runs", () => {
  const failing = command("go", '() => {\nthrow new Error("no branch"); }');
  const disposer = '() => fs.writeFileSync("disposed", String(letta.signal.aborted))';
  const here = withMods({ "a.js": mod(`${failing} return ${disposer};`, IMPORT_FS) });
  here.slash("go").fails(1, /\/go failed: ~\/.letta\/mods\/a.js:4: no branch/);
  assert.equal(here.read("disposed"), "true");
});

it("what a mod started ends with slash", () => {
  const here = withMods({
    "a.js": mod(outputs("go", 'spawn("sleep", ["60"]).pid'), 'import { spawn } from "child_process";'),
  });
  assert.ok(!isRunning(here.slash("go").prints(/^\d+\n$/).stdout));
});

it("Node's synchronous child processes take input and a time limit", () => {
  const withInput = 'cp.execSync("tr a-z A-Z", { input: "up" })';
  const withLimit = 'cp.spawnSync("sleep", ["60"], { timeout: 100 }).error.code';
  const source = mod(outputs("go", `${withInput} + " " + ${withLimit}`), 'const cp = require("node:child_process");');
  withMods({ "a.js": source }).slash("go").prints("UP ETIMEDOUT");
});

it("a panel is drawn once on stderr", () => {
  const run = `() => {
    let n = 0;
    const panel = letta.ui.openPanel({ id: "p", render: ({ chalk }) => chalk.hex("#fff").bold("n=" + n) });
    n++;
    panel.update();
    return { type: "handled" };
  }`;
  withMods({ "a.js": mod(command("go", run)) }).slash("go").prints("").says("n=1");
});

it("a second Tab loads no code, but shows an edit to what a mod imports; a template loads none at all", () => {
  const here = withMods({
    "a.js": mod(
      'fs.appendFileSync("loads", "+"); letta.commands.register({ id: "go", description, run() {} });',
      'import fs from "fs"; import description from "./lib/d";',
    ),
  });
  here.write({ "~/.letta/mods/lib/d.ts": 'export default "one"', "/plain": "Plain" });
  const tab = () => here.slash("completions", "fish", "--", "go");
  tab().prints(/go\tone/);
  tab().prints(/go\tone/);
  here.slash("plain").prints("Plain");
  assert.equal(here.read("loads"), "+");
  here.write({ "~/.letta/mods/lib/d.ts": 'export default "two"' });
  tab().prints(/go\ttwo/);
});

it("a list shows the commands that a mod has just gained from its data", () => {
  const body = 'letta.commands.register({ id: fs.readFileSync("id", "utf8"), description: "From data", run() {} });';
  const here = withMods({ "a.js": mod(body, 'import fs from "fs";') });
  here.write({ id: "first" }).slash("list").prints("first\tFrom data");
  here.write({ id: "second" }).slash("list").prints("second\tFrom data");
  here.write({ id: "third" }).slash("/help").prints(/third/);
});

it("a mod's permission can deny a mod's tool", () => {
  const source = mod(`
    letta.tools.register({
      name: "say",
      description: "Say",
      run: (ctx) => ({ content: [{ type: "text", text: ctx.args.word }] }),
    });
    letta.permissions.register({
      id: "g",
      check: ({ args }) => args.word === "bad" ? { decision: "deny", reason: "rude" } : undefined,
    });`);
  const here = withMods({ "a.js": source });
  here.slash("tool", "call", "say", "word=fine").prints("fine");
  here.slash("tool", "call", "say", "word=bad").fails(1, /denies it: rude/);
});

it("mods in the older folder lose their ids, and a variable turns all off", () => {
  const here = withMods({ "a.js": mod(outputs("go", '"new"')) }).write({
    "~/.letta/extensions/a.js": mod(outputs("go", '"old"')),
  });
  here.slash("go").prints("new").says(/older name/);
  here.shell("LETTA_DISABLE_MODS=1 slash go").fails(2, /unknown command/);
});

it("a timer that never returns, a reader of stdin and a disposer that hangs cost no other mod", () => {
  const here = withMods({
    "a.js": mod(`${outputs("go", '"fine"')} return () => fs.writeFileSync("disposed", "");`, IMPORT_FS),
    "b.js": mod("setTimeout(() => { for (;;); });"),
    "c.js": mod('process.stdin.on("data", () => {}); process.chdir("/"); return () => new Promise(() => {});'),
  });
  here.slash("--timeout", "5", "go").prints("fine").says(/b.js: .*left out[^]*c.js: it took more than 3 s/);
  assert.ok(here.exists("disposed"));
});

it("imports find their files as in Bun", () => {
  const top =
    `import { a } from "./lib/dot"; import b from "./lib/b"; import { c } from "./lib/c.js"; import { createRequire } from "module";
    const { d } = createRequire(import.meta.url)("./lib/d");`;
  withMods({
    "a.ts": mod(outputs("go", "[a, b, c, d]"), top),
    "lib/dot.ts": 'export { a } from ".";',
    "lib/index.ts": "export const a = 1;",
    "lib/b.json": "2",
    "lib/c.tsx": "export const c = 3;",
    "lib/d.ts": "export const d: number = 4;",
  }).slash("go").prints("1,2,3,4");
});

it("Node's files can be listed in depth and opened exclusively", () => {
  const expression = `await (async () => {
    const file = await fs.promises.open("d/e/f", "wx");
    await file.writeFile("x");
    await file.close();
    const { code } = await fs.promises.open("d/e/f", "wx").catch((error) => error);
    return [code, fs.readFileSync("d/e/f"), fs.readdirSync("d", { recursive: true }).sort()];
  })()`;
  const here = withMods({ "a.js": mod(outputs("go", expression), IMPORT_FS) }).write({ "d/e/a": "" });
  here.slash("go").prints(`EEXIST,x,e,e${sep}a,e${sep}f`);
});

it("the env of a subprocess is its whole environment", NOT_OFFLINE, () => {
  const top = 'import cp, { execSync } from "node:child_process"; const env = { ONLY: "1" };';
  const outputsOfEnv = `[
    cp.spawnSync("env", [], { env }).stdout,
    cp.spawnSync("env", { env: { ...process.env, ...env, SECRET: undefined } }).stdout,
    cp.execFileSync("env", { env }),
    execSync("env", { env }),
    await new Promise((resolve) => cp.execFile("env", { env }, (_, stdout) => resolve(stdout))),
    execSync("env"),
  ]`;
  withMods({ "a.js": mod(outputs("go", `${outputsOfEnv}.map((text) => String(text).match(/^(ONLY|SECRET)/gm))`), top) })
    .shell("SECRET=x slash go").prints("ONLY,ONLY,ONLY,ONLY,ONLY,SECRET");
});

it("stdin is empty by its descriptor too, and for a subprocess that inherits it", {
  skip: NOT_OFFLINE.skip || WITH_DEV_FD.skip,
}, () => {
  const read = 'JSON.stringify(fs.readFileSync(0, "utf8") + execSync("cat", { stdio: ["inherit", "pipe", "pipe"] }))';
  withMods({ "a.js": mod(outputs("go", read), `${IMPORT_FS} import { execSync } from "node:child_process";`) })
    .slash("go").prints('""');
});

it("an import attribute is met or refused, and never ignored", NOT_OFFLINE, () => {
  const importing = (id, type) =>
    mod(outputs(id, "typeof data"), `\nimport data from "./d.json" with { type: "${type}" };`);
  const here = withMods({ "a.js": importing("json", "json"), "b.js": importing("text", "text"), "d.json": "{}" });
  here.slash("json").prints("object");
  here.slash("text").fails(2, /b.js:2: importing ".\/d.json" as text is not available/);
});
