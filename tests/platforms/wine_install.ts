// Installs Wine, the Windows programs that the tests need, and slash's own package for Windows.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const ROOT = path.join(import.meta.dirname, "..", "..");
const CACHE = path.join(ROOT, ".cache", "wine");

/** The variables of every Wine process. */
export const WINE_VARIABLES = [
  "PATH=/usr/bin:/bin",
  "XDG_RUNTIME_DIR=/tmp",
  "HOME=/root",
  "LANG=C.UTF-8",
  "WINEPREFIX=/prefix",
  "WINEDEBUG=-all",
];

/**
 * Makes a Debian 13 folder with Wine 10. Its `/prefix` is a Windows that has booted once, with Node, PowerShell and
 * the bash of MSYS, which Git for Windows ships too. Each step leaves a mark, so a run that was cut short goes on.
 */
const INSTALL = String.raw`
set -euo pipefail
debian=$PWD/debian drive=$PWD/debian/prefix/drive_c
step() { [ -e "$1.done" ] || { echo "Wine: installing $1" >&2; "install_$1"; touch "$1.done"; }; }
conda() { rm -rf conda; CONDA_OVERRIDE_WIN=10 micromamba create -y -q -p "$PWD/conda" --platform win-64 -c conda-forge "$@"; }

install_debian() {
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends mmdebstrap debian-archive-keyring iproute2 >/dev/null
  rm -rf --one-file-system "$debian"
  mmdebstrap --quiet --variant=apt --include=wine,wine64 trixie "$debian"
}

# Without the overrides, the first boot would offer to download .NET and a browser.
install_prefix() {
  unshare --mount --net --pid --fork sh -ec '
    mount -t proc proc "$0/proc"
    mount --rbind /dev "$0/dev"
    /usr/sbin/chroot "$0" env -i ${
  WINE_VARIABLES.join(" ")
} WINEDLLOVERRIDES=mscoree,mshtml= sh -ec "wineboot --init; wineserver --wait"
  ' "$debian" </dev/null
}

install_node_and_bash() {
  conda nodejs=22.22.2 m2-bash
  mkdir -p "$drive/node" "$drive/Git/tmp"
  cp conda/node.exe "$drive/node/"
  cp -aL conda/Library/usr conda/Library/etc "$drive/Git/"
}

install_powershell() {
  conda --no-deps powershell=7.5.4
  cp -aLT "$(dirname "$(find conda -name pwsh.dll)")" "$drive/PowerShell"
}

for name in debian prefix node_and_bash powershell; do step "$name"; done
rm -rf conda
`;

function run(program, args, cwd = ROOT) {
  const { status, error } = spawnSync(program, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
  assert.equal(status, 0, `${program} failed: ${error?.message ?? "see above"}`);
}

/** Installs what is missing, and returns the Debian folder. Checkouts that share the cache take turns. */
export function installWine() {
  assert.ok(
    Deno.build.target.startsWith("x86_64-unknown-linux") && Deno.uid() === 0,
    "Wine's tests need root on x86-64 Linux",
  );
  fs.mkdirSync(CACHE, { recursive: true });
  run("flock", ["lock", "bash", "-c", INSTALL], CACHE);
  return fs.realpathSync(path.join(CACHE, "debian"));
}

/** Writes the three shims for a program. npm does so only on Windows, so this calls its own library for them. */
export function writeShims(program, shim) {
  const npm = fs.realpathSync(spawnSync("sh", ["-c", "command -v npm"], { encoding: "utf8" }).stdout.trim());
  const code =
    "const [npm, ...paths] = process.argv.slice(1); require('module').createRequire(npm)('cmd-shim')(...paths)";
  run("node", ["-e", code, npm, program, shim]);
}

/**
 * Packs the checkout, installs the package as npm does on Windows, and returns the folder with its three shims. The
 * first test file does this for all. Set `SLASH_WINE_PACKED=1` to keep the package of an earlier run.
 */
export function installPackage() {
  const prefix = path.join(ROOT, "dist", "windows");
  if (Deno.env.has("SLASH_WINE_PACKED")) return prefix;
  const { name, version, bin } = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
  run(Deno.execPath(), ["task", "--quiet", "package"]);
  fs.rmSync(prefix, { recursive: true, force: true });
  const forWindows = ["--os=win32", "--cpu=x64", "--no-bin-links", "--prefer-offline"];
  run("npm", ["install", "--global", "--prefix", prefix, ...forWindows, `./dist/${name}-${version}.tgz`]);
  fs.renameSync(path.join(prefix, "lib", "node_modules"), path.join(prefix, "node_modules"));
  writeShims(path.join(prefix, "node_modules", name, bin.slash), path.join(prefix, "slash"));
  Deno.env.set("SLASH_WINE_PACKED", "1");
  return prefix;
}
