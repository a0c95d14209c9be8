// The package under the other installers, and on a Linux without glibc.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { isRunning, quote, ROOT, runClean, until } from "../support/project.ts";
import { assertWorks, fresh } from "./support.ts";

const INSTALLERS = path.join(ROOT, ".cache", "installers");
const YARN = { YARN_GLOBAL_FOLDER: path.join(INSTALLERS, "berry"), YARN_ENABLE_TELEMETRY: "0" };
const env = { ...Deno.env.toObject(), ...YARN, YARN_ENABLE_IMMUTABLE_INSTALLS: "0" };

function run(line, cwd) {
  const { status, stdout, stderr } = runClean("bash", ["-e", "-c", line], { cwd, env });
  assert.equal(status, 0, stdout + stderr);
  return stdout.trim();
}

// Yarn has a registry of its own by default. Version 1 reads the first of these, and version 4 the second.
env.npm_config_registry = env.YARN_NPM_REGISTRY_SERVER = run("npm config get registry", ROOT);
run(`${quote(Deno.execPath())} task package`, ROOT);
const { version } = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
const tarball = path.join(ROOT, "dist", `slash-commands-cli-${version}.tgz`);

/** Installs an installer, and has it add the package to a folder above the project. Gives the installer's path. */
function addWith(here, release, program) {
  const prefix = path.join(INSTALLERS, release.replaceAll("/", "-"));
  const installer = path.join(prefix, "node_modules", ".bin", program);
  if (!fs.existsSync(installer)) run(`npm install --prefix ${quote(prefix)} ${release}`, ROOT);
  here.write({ "../package.json": "{}", "../yarn.lock": "" });
  // Yarn 1 knows a file in its cache by its path, so each run has a new one.
  fs.copyFileSync(tarball, here.at("../slash.tgz"));
  run(`${quote(installer)} add slash-commands-cli@file:${quote(here.at("../slash.tgz"))}`, here.at(".."));
  return installer;
}

for (const [release, program] of [["pnpm@10", "pnpm"], ["pnpm@12", "pnpm"], ["yarn@1", "yarn"], ["bun@1", "bun"]]) {
  it(`installed by ${release}, slash starts no Node, and SIGTERM ends its block`, async () => {
    const here = fresh();
    addWith(here, release, program);
    const slash = quote(here.at("../node_modules/.bin/slash"));
    assertWorks(here, `env NODE_OPTIONS=--no-such-option ${slash}`);

    here.write({ "/wait": "!`echo $$ > block; exec sleep 100`", "/marks": "[!`env | grep SLASH_SHIM; :`]" });
    here.shell(`${slash} marks`).prints("[]");
    here.shell(`${slash} wait >/dev/null 2>&1 & until [ -s block ]; do sleep 0.05; done; kill $!`).prints("");
    await until(() => !isRunning(here.read("block")));
  });
}

it("installed by Yarn 4, which runs the launcher as JavaScript, slash works", () => {
  const here = fresh();
  const yarn = addWith(here, "@yarnpkg/cli-dist@4", "yarn");
  Object.assign(here.env, YARN);
  const slash = `${quote(yarn)} slash -C ${quote(here.root)}`;
  assertWorks(here, slash);
  here.shell(`${slash} no-such-command`).fails(2, /no-such-command/);
});

it("on a Linux with only BusyBox, as Alpine is, slash says that it needs glibc", () => {
  const here = fresh();
  const machine = here.at("../machine");
  const enter = `unshare ${Deno.uid() ? "--map-root-user" : ""} chroot ${quote(machine)}`;
  here.shell(`mkdir -p ${quote(machine)}/bin && cd ${quote(machine)} && tar xzf ${quote(tarball)} &&
    cp "$(command -v busybox)" bin && ln -s busybox bin/sh && ln -s busybox bin/readlink &&
    ln -s '../package/scripts/launcher/slash$ShellId' bin/slash`).prints("");
  here.shell(`${enter} /bin/slash list`).fails(1, /^slash: error: slash needs glibc, which this system lacks/);
});
