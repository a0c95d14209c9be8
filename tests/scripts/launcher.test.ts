// The launcher for Unix, with scripts that stand in for Deno's packages.
import assert from "node:assert/strict";
import { it } from "node:test";
import { BUNDLE_FLAGS, DENO_FLAGS, V8_FLAGS } from "../../adapters/process/launch/deno_flags.js";
import { project, ROOT, script } from "../support/project.ts";

const UNIX = { skip: Deno.build.os === "windows" };
const LAUNCHER = Deno.readTextFileSync(`${ROOT}/scripts/launcher/slash$ShellId`);
const PACKAGES = ["darwin-arm64", "darwin-x64", "linux-arm64-glibc", "linux-x64-glibc"];
const processor = Deno.build.arch === "aarch64" ? "arm64" : "x64";
const OWN = Deno.build.os === "linux" ? `linux-${processor}-glibc` : `darwin-${processor}`;

function launch(packages) {
  const here = project({
    "node_modules/slash/scripts/launcher/start": LAUNCHER,
    "node_modules/slash/dist/bundle/main.js": "",
    ...Object.fromEntries(packages.map((name) => [`node_modules/@deno/${name}/deno`, script(`echo ${name} "$@"`)])),
  });
  return here.shell("sh node_modules/slash/scripts/launcher/start");
}

it("the launcher gives Deno the same flags as every other start of slash", UNIX, () => {
  const words = launch([OWN]).stdout.split(" ");
  assert.deepEqual(words.slice(1, -1), ["run", ...DENO_FLAGS, V8_FLAGS, ...BUNDLE_FLAGS]);
});

it("of several of Deno's packages, the launcher takes the one for this system and processor", UNIX, () => {
  launch(PACKAGES).prints(new RegExp(`^${OWN} `));
});

it("the launcher does not take a package for another system, and says what is missing", UNIX, () => {
  const foreign = PACKAGES.filter((name) => !name.startsWith(Deno.build.os));
  launch(foreign).fails(1, /package for this system is not installed[^]*needs glibc/);
});

/** A global install as npm lays it out. The link in `bin` leads to the package in `target`. */
function launchGlobal(target) {
  const files = (folder) => ({
    [`${folder}/scripts/launcher/slash$ShellId`]: LAUNCHER,
    [`${folder}/dist/bundle/main.js`]: "",
    [`${folder}/node_modules/@deno/${OWN}/deno`]: script('echo "$0"'),
  });
  const here = project({ ...files("lib/node_modules/slash-commands-cli"), ...files("elsewhere") });
  return here.shell(`mkdir -p bin && ln -s '../${target}/scripts/launcher/slash$ShellId' bin/slash &&
    sh -x "$PWD/bin/slash"`);
}

it("in npm's global install, the launcher finds its package without starting a program", UNIX, () => {
  const { stdout, stderr } = launchGlobal("lib/node_modules/slash-commands-cli");
  assert.match(stdout, /lib\/node_modules\/slash-commands-cli\/node_modules\/@deno/);
  assert.doesNotMatch(stderr, /readlink/);
});

it("the launcher follows its link, though another package lies where npm would put one", UNIX, () => {
  assert.match(launchGlobal("elsewhere").stdout, /elsewhere\/node_modules\/@deno/);
});

it("the launcher keeps the shape that lets Linux, npm and JavaScript each read it in their own way", () => {
  assert.match(LAUNCHER, /^#!\/bin\/sh {256}# \u2028\/\*\n/);
  assert.equal(LAUNCHER.slice(LAUNCHER.indexOf("*/")), '*/ import "./start.js";\n');
});
