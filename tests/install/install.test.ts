// Each way to install, from outside the checkout. The git URL has what is committed, not what is only edited.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { pathToFileURL } from "node:url";
import { mod, outputs } from "../support/code.ts";
import { project, quote, ROOT } from "../support/project.ts";

const fresh = () =>
  project({ "/greet": "Greet $1", "~/.letta/mods/a.ts": mod(outputs("shout", "(ctx.args as string).toUpperCase()")) });
const npm = (here, ...args) => execFileSync("npm", args, { cwd: here.home, encoding: "utf8", stdio: "pipe" });

function assertWorks(here, slash) {
  here.shell(`${slash} list`).prints("greet\t\nshout\tAbout shout");
  here.shell(`${slash} greet Ada`).prints("Greet Ada");
  here.shell(`${slash} shout hi`).prints("HI");
  here.shell(`${slash} tool execute '6 * 7'`).prints("42");
}

function installWithNpm(here, specifier) {
  npm(here, "install", "--global", "--prefix", here.at("../npm"), specifier);
  return quote(here.at("../npm/bin/slash"));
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

it("npm installs the package that is built here", () => {
  const here = fresh();
  const name = execFileSync(Deno.execPath(), ["task", "--quiet", "package"], { cwd: ROOT, encoding: "utf8" }).trim();
  // With an empty cache, to show that the bundle needs no library.
  assertWorks(here, `DENO_DIR=${quote(here.at("~/deno"))} ${installWithNpm(here, path.join(ROOT, "dist", name))}`);
});

it("npm installs from a git URL", () => {
  const here = fresh();
  assertWorks(here, installWithNpm(here, `git+${pathToFileURL(ROOT)}`));
});
