// Runs the npm package with Deno's build for arm64, under qemu. A call takes seconds there, so this is a sample.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { project, quote, ROOT } from "../../support/project.ts";

const ON_ARM = path.join(import.meta.dirname, "on_arm.sh");

function run(program, ...args) {
  const { success, stdout, stderr } = new Deno.Command(program, { args, cwd: ROOT }).outputSync();
  assert.ok(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout).trim();
}

/** Packs slash and installs it for arm64. Returns the path of the program. */
function install(prefix) {
  run(ON_ARM, "true");
  run(Deno.execPath(), "task", "--quiet", "package");
  const packed = path.join(ROOT, "dist", fs.readdirSync(path.join(ROOT, "dist")).find((name) => name.endsWith(".tgz")));
  run("npm", "install", "--global", "--prefix", prefix, "--cpu", "arm64", "--os", "linux", "--libc", "glibc", packed);
  return path.join(prefix, "bin", "slash");
}

const here = project({
  "/review": "---\ndescription: Reviews\n---\nReview $1 with @notes.txt",
  "/status": "Status: !`printf %s $1`",
  "notes.txt": "Notes",
  "~/.letta/mods/cpu.ts": `export default (letta) => letta.commands.register({
    id: "cpu", description: "Names the processor", run: (): object => ({ type: "output", output: process.arch }),
  });`,
  ".opencode/plugins/add.js": `export default { id: "add", setup: (ctx) => ctx.tool.transform((tools) => tools.add({
    name: "add", description: "Adds", input: { type: "object", properties: { a: { type: "number" } } },
    execute: ({ a }) => ({ content: String(a + 1) }),
  })) };`,
});
const prefix = here.at("../npm");
fs.mkdirSync(prefix);
const program = install(prefix);
const slashOnArm = (...args) => here.shell([ON_ARM, program, ...args].map(quote).join(" "));

it("expands a template on arm64", () => void slashOnArm("review", "a.ts").prints(/^Review a\.ts with[^]*Notes/));

it("runs a block on arm64", () => void slashOnArm("status", "a b").prints("Status: a b"));

it("lists commands on arm64", () => void slashOnArm("list").prints(/^cpu\tNames the processor\nreview\tReviews\n/));

it("runs a mod, whose processor is arm64", () => void slashOnArm("cpu").prints("arm64"));

it("calls a tool on arm64", () => void slashOnArm("tool", "call", "add", "a=2").prints("3"));

it("converts a command on arm64", () => {
  slashOnArm("convert", "--into", "claude", "status").prints(/status\.md/);
  assert.match(here.read(".claude/commands/status.md"), /printf %s \$/);
});
