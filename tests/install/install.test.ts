// Each way to install, from outside the checkout. The git URL has what is committed, not what is only edited.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { mod, outputs } from "../support/code.ts";
import { quote, ROOT, runClean } from "../support/project.ts";
import { assertWorks, fresh } from "./support.ts";

const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8" }).trim();

/** The one block of a page that has this text. */
function blockWith(text, page = "docs/install.md") {
  const markdown = fs.readFileSync(path.join(ROOT, page), "utf8");
  const blocks = Array.from(markdown.matchAll(/^```sh ci\n([^]*?)^```$/gm), ([, lines]) => lines);
  const matching = blocks.filter((lines) => lines.includes(text));
  assert.equal(matching.length, 1, text);
  return matching[0];
}

/**
 * Runs lines of the manual in the checkout, and gives the `slash` that they install. The home folder and npm's prefix are
 * scratch folders. Only the download caches and the settings that say how to reach the registry are the user's.
 */
function install(here, lines) {
  const prefix = here.at("../npm");
  fs.mkdirSync(path.join(prefix, "lib"), { recursive: true });
  fs.symlinkSync(output("npm", "config", "get", "userconfig"), here.at("~/.npmrc"));
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) =>
    !/^(npm_config_.*prefix|XDG_.*)$/i.test(name)
  );
  const env = {
    ...Object.fromEntries(inherited),
    HOME: here.home,
    DENO_DIR: here.env.DENO_DIR,
    npm_config_cache: output("npm", "config", "get", "cache"),
    npm_config_prefix: prefix,
  };
  assert.equal(runClean("npm", ["prefix", "--global"], { cwd: ROOT, env }).stdout.trim(), prefix);
  const { status, stderr } = runClean("bash", ["-e", "-c", lines], { cwd: ROOT, env });
  assert.equal(status, 0, stderr);
  return quote(path.join(prefix, "bin", "slash"));
}

it("the binary works alone, on a machine with only the C library", { skip: Deno.build.os !== "linux" }, () => {
  const here = fresh();
  const [machine, binary] = [here.at(".."), path.join(ROOT, "dist", "slash")];
  const libraries = execFileSync("ldd", [binary], { encoding: "utf8" }).match(/\/\S+/g);
  assert.doesNotMatch(libraries.join(), /\.cache/);
  for (const [from, to] of [[binary, "/slash"], ...libraries.map((library) => [library, library])]) {
    fs.mkdirSync(path.dirname(machine + to), { recursive: true });
    fs.copyFileSync(fs.realpathSync(from), machine + to);
  }
  for (const folder of ["proc", "dev"]) fs.mkdirSync(path.join(machine, folder));
  const enter =
    `mount --rbind /proc "$0/proc" && mount --rbind /dev "$0/dev" && exec env -i HOME=/home "$(command -v chroot)" "$0" /slash -C /project "$@"`;
  assertWorks(here, `unshare --mount ${Deno.uid() ? "--map-root-user" : ""} sh -c ${quote(enter)} ${quote(machine)}`);
});

it("the README's line installs a slash that needs no Node, and passes on its status and signals", () => {
  const here = fresh();
  const earlier = path.join(ROOT, "dist", "slash-commands-cli-0.0.0.tgz");
  fs.mkdirSync(path.dirname(earlier), { recursive: true });
  fs.writeFileSync(earlier, "An earlier package, which must not be installed");
  const slash = install(here, blockWith("task install", "README.md"));
  // With an empty cache, to show that the bundle needs no library.
  const alone = `env PATH=/nowhere DENO_DIR=${quote(here.at("~/deno"))} ${slash}`;
  here.shell(`${alone} greet Ada`).prints("Greet Ada");
  // Even the quickest call must let Deno save the compiled start file, or every call would compile it again.
  here.shell("grep -l bundle/main.js ~/deno/v8_code_cache*").prints(/v8_code_cache/);
  assertWorks(here, alone);
  here.shell("grep -l 'bundle/chunks/[0-9]' ~/deno/v8_code_cache*").prints(/v8_code_cache/);
  here.shell(`${alone} no-such-command`).fails(2, /no-such-command/);

  fs.writeFileSync(here.at(".opencode/commands/stop.md"), "!`kill -TERM $(cat pid); sleep 30`");
  const stopped = here.shell(`sh -c 'echo $$ > pid; exec "$0" stop' ${slash}`);
  assert.equal(stopped.status, 143);
});

it("Node's settings do not reach slash, and what slash starts gets the environment as it was", () => {
  const here = fresh();
  const slash = install(here, blockWith("task install", "README.md"));
  const print = "env | grep -E '^(HOME|NODE_|DENO_|SLASH_SAVED)' | sort";
  fs.rmSync(here.at("~/.npmrc"));
  here.write({
    "~/.npmrc": "@acme:registry=${UNSET}\n",
    "dotenv/config": 'require("fs").writeFileSync("ran", "");',
    "~/.config/opencode/commands/block.md": `!\`${print}\``,
    "~/.letta/mods/b.ts": `import { execSync } from "node:child_process";
      ${mod(outputs("inmod", `String(execSync(${JSON.stringify(print)}))`))}`,
  });
  for (const variables of ["NODE_OPTIONS='-r dotenv/config'", "NODE_OPTIONS=", "-u DENO_DIR -u DENO_NO_UPDATE_CHECK"]) {
    const expected = here.shell(`env ${variables} sh -c ${quote(print)}`).stdout.trim();
    for (const call of ["block", "inmod", `--to ${quote(print)} greet`]) {
      here.shell(`env ${variables} ${slash} ${call}`).prints(expected).says("");
    }
  }
  assert.ok(!here.exists("ran"));
  assert.ok(here.exists("~/.cache/deno"));
});

it("the package works without its install scripts, and through npx", () => {
  const here = fresh();
  const copy = quote(here.at("../slash.tgz"));
  const lines = `npx -y deno@2.9.6 task package
    cp dist/slash-commands-cli-*.tgz ${copy}
    npm install -g --ignore-scripts ${copy}
    cd ${quote(here.at("."))}
    test "$(npx -y --package ${copy} -- slash greet Ada)" = "Greet Ada"`;
  assertWorks(here, install(here, lines));
});

/** Runs `task compile` with a stand-in for the runtime that it would download. */
function compileWith(runtime, binary) {
  const env = { ...Deno.env.toObject(), DENORT_BIN: runtime };
  return runClean(Deno.execPath(), ["task", "compile", "--output", binary], { cwd: ROOT, env });
}

it("`task compile` puts the start file and the lazy parts into one executable", () => {
  const binary = fresh().at("slash");
  const { status, stderr } = compileWith(Deno.execPath(), binary);
  assert.equal(status, 0, stderr);
  const bytes = fs.readFileSync(binary);
  const bundle = path.join(ROOT, ".cache", "bundle");
  const parts = fs.readdirSync(path.join(bundle, "chunks")).map((name) => `chunks/${name}`);
  const from = bytes.length - 32 * 1024 * 1024;
  for (const part of ["main.js", ...parts.filter((_, index) => index % 10 === 0)]) {
    assert.ok(bytes.includes(fs.readFileSync(path.join(bundle, part)), from), part);
  }
});

it("`task compile` names the offline build when there is no runtime", () => {
  const here = fresh();
  const { status, stderr } = compileWith(here.at("no-runtime"), here.at("slash"));
  assert.equal(status, 1);
  assert.match(stderr, /compile:offline/);
  assert.doesNotMatch(stderr, /backtrace|^\s+at /im);
});

it("the manual's line installs from a git URL", () => {
  const here = fresh();
  assertWorks(here, install(here, blockWith("git+file:")));
});
