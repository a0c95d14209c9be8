// Scratch projects in which the tests run slash's package on Windows, under Wine.
import fs from "node:fs";
import path from "node:path";
import { BUNDLE_FLAGS, DENO_FLAGS, V8_FLAGS } from "../../adapters/process/launch/deno_flags.js";
import { outcome } from "../support/project.ts";
import { runOnWindows, SCRATCH, windowsPath } from "./wine_machine.ts";

export { NPM_PREFIX, windowsPath } from "./wine_machine.ts";

export const PACKAGE = "C:\\npm\\node_modules\\slash-commands-cli";
export const DENO = `${PACKAGE}\\node_modules\\@deno\\win32-x64\\deno.exe`;
export const NODE = "C:\\node\\node.exe";
export const CMD = "C:\\windows\\system32\\cmd.exe";
export const BASH = "C:\\Git\\usr\\bin\\bash.exe";
export const POWERSHELL = "C:\\PowerShell\\pwsh.exe";

/** The arguments with which Deno runs the installed bundle. */
export const RUN_BUNDLE = ["run", ...DENO_FLAGS, V8_FLAGS, ...BUNDLE_FLAGS, `${PACKAGE}\\dist\\bundle\\main.js`];

/** The folders of PATH, but for the project's `bin` and Git's. */
export const SYSTEM_PATH = "C:\\npm;C:\\node;C:\\windows\\system32";

/**
 * A scratch repository and home folder on Windows. In `files`, `~/` is the home folder, `../` is outside the project,
 * `bin/` is on PATH, and `/name` is short for an OpenCode command of that name. A variable that is `undefined` is unset.
 *
 * Every way to run a program takes the options `cwd` (from the project), `env`, `input` and `leaveOpen` (stdin is a pipe
 * that never closes). With neither of the last two, stdin is NUL. A call is given up after `seconds`, by default 60.
 */
export function windowsProject(files = {}, { trusted = true, git = true, env = {} } = {}) {
  const scratch = fs.mkdtempSync(path.join(SCRATCH, "p"));
  const at = (name) =>
    name.startsWith("~/")
      ? path.join(scratch, "home", name.slice(2))
      : path.join(scratch, "project", name.replace(/^\/(.*)/, ".opencode/commands/$1.md"));
  const onWindows = (name) => windowsPath(at(name));
  for (const name of [git ? ".git" : ".", "~/", "../tmp"]) fs.mkdirSync(at(name), { recursive: true });

  const self = {
    /** The project's folder, as Windows names it. */
    root: onWindows("."),
    home: onWindows("~/"),
    /** A file's path on this machine. */
    at,
    onWindows,
    env: {
      Path: `${onWindows("bin")};${SYSTEM_PATH};C:\\Git\\usr\\bin`,
      PATHEXT: ".COM;.EXE;.BAT;.CMD;.VBS;.JS",
      ComSpec: CMD,
      SystemRoot: "C:\\windows",
      USERPROFILE: onWindows("~/"),
      APPDATA: onWindows("~/AppData/Roaming"),
      LOCALAPPDATA: onWindows("~/AppData/Local"),
      TEMP: onWindows("../tmp"),
      TMP: onWindows("../tmp"),
      DENO_DIR: "C:\\deno-cache",
      DENO_NO_UPDATE_CHECK: "1",
      ...trusted && { SLASH_TRUST: "1" },
      ...env,
    },
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        fs.mkdirSync(path.dirname(at(name)), { recursive: true });
        fs.writeFileSync(at(name), content.constructor === Object ? JSON.stringify(content, null, 2) : content);
      }
      return self;
    },
    read: (name) => fs.readFileSync(at(name), "utf8"),
    exists: (name) => fs.existsSync(at(name)),
    /** Runs any Windows program, named by its full path. */
    run: (program, args, { cwd = ".", env, ...options } = {}) =>
      outcome(runOnWindows({ program, args, cwd: onWindows(cwd), env: { ...self.env, ...env }, ...options })),
    /** Runs slash with Deno itself, and no launcher, as a compiled slash is run. */
    call: (args, options) => self.run(DENO, [...RUN_BUNDLE, ...args], options),
    slash: (...args) => self.call(args),
    /** Runs a line as typed in cmd.exe, where `slash` is npm's slash.cmd. */
    cmd: (line, options) => self.run(CMD, ["/d", "/s", "/c", `"${line}"`], { ...options, verbatim: true }),
    /** Runs a line as typed in PowerShell, where `slash` is npm's slash.ps1. The status is that of the last program. */
    powershell(line, options = {}) {
      self.write({ "../line.ps1": `${line}\nexit $LASTEXITCODE\n` });
      const env = { DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1", POWERSHELL_TELEMETRY_OPTOUT: "1", ...options.env };
      const args = ["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File", onWindows("../line.ps1")];
      return self.run(POWERSHELL, args, { ...options, env });
    },
    /**
     * Runs a line as typed in Git Bash, where `slash` is wine_shim.sh. Under Wine this bash often waits for ever
     * for a subshell, so keep to built-ins and `exec slash`.
     */
    bash(line, options = {}) {
      self.write({ "../line.sh": `PATH=/c/t/bin:$PATH\n${line}\n` });
      const env = { MSYSTEM: "MINGW64", ...options.env };
      return self.run(BASH, [onWindows("../line.sh").replaceAll("\\", "/")], { ...options, env });
    },
  };
  return self.write(files);
}
