// A Windows of the test file's own: Wine in namespaces, with only loopback, over a copy-on-write view of the cache.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { installPackage, installWine, WINE_VARIABLES } from "./wine_install.ts";

/**
 * The first process of the namespaces. It ends when its input closes, which the end of the tests does even if they are
 * killed, and the kernel then ends every Wine process.
 */
const BOOT = String.raw`
debian=$1 npm=$2
ip link set lo up
mkdir root changes work
mount -t overlay overlay -o "lowerdir=$debian,upperdir=changes,workdir=work" root
mount -t proc proc root/proc
mount --rbind /dev root/dev
mkdir -p root/prefix/drive_c/t root/prefix/drive_c/npm
# The registries have no git for Windows. One that always fails leads slash to bash.
echo '@exit /b 128' >root/prefix/drive_c/Git/usr/bin/git.cmd
mount --bind t root/prefix/drive_c/t
mount --bind "$npm" root/prefix/drive_c/npm
/usr/sbin/chroot root env -i ${WINE_VARIABLES.join(" ")} sh -ec 'wineserver --persistent; wineboot' </dev/null >&2
echo ready
exec cat
`;

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "slash-wine-")));

/** The folder that Windows sees as `C:\t`. */
export const SCRATCH = path.join(folder, "t");
fs.mkdirSync(SCRATCH);
fs.copyFileSync(path.join(import.meta.dirname, "wine_call.cjs"), path.join(SCRATCH, "call.cjs"));
fs.cpSync(path.join(import.meta.dirname, "wine_shim.sh"), path.join(SCRATCH, "bin", "slash"));

/** The folder that Windows sees as `C:\npm`, with slash's package and shims. */
export const NPM_PREFIX = installPackage();

const machine = new Deno.Command("unshare", {
  args: [
    "--mount",
    "--net",
    "--pid",
    "--fork",
    "--kill-child",
    "sh",
    "-ec",
    BOOT,
    "sh",
    installWine(),
    NPM_PREFIX,
  ],
  cwd: folder,
  stdin: "piped",
  stdout: "piped",
}).spawn();
addEventListener("unload", () => {
  machine.kill("SIGKILL");
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
assert.ok((await machine.stdout.getReader().read()).value, "Wine did not start");
machine.unref();

/** The name that Windows has for a path in `SCRATCH`. */
export const windowsPath = (file) => path.win32.join("C:\\t", path.relative(SCRATCH, file));

/** MSYS prints this at every start under Wine. */
const MSYS_WARNING = /Cygwin WARNING:[^]*?problems\.html\s*/g;

let calls = 0;

/** Runs a Windows program to its end. `wine_call.cjs` reads the fields of `call`. */
export function runOnWindows(call) {
  const file = path.join(SCRATCH, `call-${++calls}.json`);
  fs.writeFileSync(file, JSON.stringify(call));
  const namespaces = `/proc/${machine.pid}/ns`;
  const enter = [`--mount=${namespaces}/mnt`, `--net=${namespaces}/net`, `--pid=${namespaces}/pid_for_children`];
  const wine = ["/usr/sbin/chroot", path.join(folder, "root"), "env", "-i", ...WINE_VARIABLES, "wine"];
  const log = fs.openSync(`${file}.log`, "w");
  spawnSync("nsenter", [...enter, ...wine, "C:\\node\\node.exe", "C:\\t\\call.cjs", windowsPath(file)], {
    stdio: ["ignore", log, log],
  });
  fs.closeSync(log);
  assert.ok(fs.existsSync(`${file}.result`), fs.readFileSync(`${file}.log`, "utf8"));
  const result = JSON.parse(fs.readFileSync(`${file}.result`, "utf8"));
  return { ...result, stderr: result.stderr.replace(MSYS_WARNING, "") };
}
