import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { BUNDLE_FLAGS, DENO_FLAGS, V8_FLAGS } from "../../adapters/process/launch/deno_flags.js";
import { BASH, IS_WINDOWS, withSlashes } from "./system.ts";

export const ROOT = path.join(import.meta.dirname, "..", "..");

function programAt(file) {
  const deno = [Deno.execPath(), "run", ...DENO_FLAGS];
  if (file.endsWith(".ts")) return [...deno, file];
  return file.endsWith(".js") ? [...deno, V8_FLAGS, ...BUNDLE_FLAGS, file] : [file];
}

/** The words that start slash: the executable or the bundle's `main.js` that `SLASH_BIN` names, else the source. */
export const PROGRAM = programAt(path.resolve(Deno.env.get("SLASH_BIN") || path.join(ROOT, "main.ts")));
/** Skips a test of something that the offline build lacks. `SLASH_OFFLINE` says that `SLASH_BIN` is that build. */
export const NOT_OFFLINE = { skip: Deno.env.has("SLASH_OFFLINE") };

export const DENO_DIR = JSON.parse(spawnSync(Deno.execPath(), ["info", "--json"], { encoding: "utf8" }).stdout).denoDir;

const scratches = Deno.realPathSync(fs.mkdtempSync(path.join(os.tmpdir(), "slash-test-")));
addEventListener("unload", () => {
  try {
    fs.rmSync(scratches, { recursive: true, force: true, maxRetries: 5 });
  } catch (error) {
    // Windows removes no folder that a process is still in, such as a `sleep` that a test left behind.
    if (!IS_WINDOWS) throw error;
  }
});

export const link = (target) => ({ link: target });
const isLink = (content) => typeof content.link === "string";
export const script = (text) => ({ script: text });
export const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;
export const has = (program) => spawnSync(BASH, ["-c", `command -v ${program}`]).status === 0;

/** A script that only starts another program, for which Windows needs no shell. */
const startsProgram = (words) => ({ script: `exec ${words.map(withSlashes).map(quote).join(" ")} "$@"`, words });

const testProgram = (file) => [Deno.execPath(), "run", "-A", "--quiet", "--no-check", path.join(ROOT, "tests", file)];

/** A script that runs one of the tests' own programs with Deno. */
export const denoScript = (file) => startsProgram(testProgram(file));

export async function until(condition, describe = () => String(condition), patience = 30_000) {
  for (const deadline = Date.now() + patience; !await condition();) {
    assert.ok(Date.now() < deadline, `waited in vain for ${describe()}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** Whether a process is there, and more than a zombie. */
export function isRunning(pid) {
  const id = String(pid).trim();
  const ask = (program, ...args) => spawnSync(program, args, { encoding: "utf8" }).stdout.trim();
  if (IS_WINDOWS) return ask("tasklist", "/fo", "csv", "/nh").includes(`.exe","${id}",`);
  return /^[^Z]/.test(ask("ps", "-o", "stat=", "-p", id));
}

/** Runs a program with only the variables given. Deno's `spawnSync` would add its own to them. */
export function runClean(program, args, options) {
  const { code, stdout, stderr } = new Deno.Command(program, { ...options, args, clearEnv: true, stdin: "null" })
    .outputSync();
  return { status: code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/**
 * Another process writes the script. If this one did, a child that a parallel test starts at that moment could inherit
 * the open file, and running the script would fail with "Text file busy".
 */
function writeScript(file, text) {
  const args = ["-c", 'printf "#!/bin/sh\\n%s\\n" "$1" > "$0" && chmod 755 "$0"', file, text];
  assert.ok(new Deno.Command("sh", { args }).outputSync().success);
}

/** Writes a script for bash, and a `.cmd` beside it for other programs, as npm does. */
function writeWindowsScript(
  file,
  { script, words = [...testProgram("support/run_script.ts"), BASH, withSlashes(file)] },
) {
  fs.writeFileSync(file, `#!/bin/sh\n${script}\n`);
  fs.writeFileSync(`${file}.cmd`, `@${words.map((word) => `"${word}"`).join(" ")} %*\r\n`);
}

/** What Windows has in the place of `HOME` and `TMPDIR`, and what its programs cannot start without. */
function windowsVariables(home, temporary) {
  const inherited = ["SystemRoot", "SystemDrive", "ComSpec", "PATHEXT"].filter((name) => Deno.env.has(name));
  return {
    ...Object.fromEntries(inherited.map((name) => [name, Deno.env.get(name)])),
    USERPROFILE: home,
    APPDATA: path.join(home, "AppData", "Roaming"),
    LOCALAPPDATA: path.join(home, "AppData", "Local"),
    TEMP: temporary,
    TMP: temporary,
  };
}

function matches(actual, expected) {
  if (expected instanceof RegExp) assert.match(actual, expected);
  else assert.equal(actual.replace(/\n$/, ""), expected);
}

export function outcome({ status, stdout, stderr }) {
  const result = {
    status,
    stdout,
    stderr,
    /** It succeeded, and printed this. */
    prints(expected) {
      assert.equal(status, 0, stderr);
      matches(stdout, expected);
      return result;
    },
    /** It printed nothing, ended with this status, and said this. */
    fails(expectedStatus, expected) {
      assert.deepEqual({ status, stdout }, { status: expectedStatus, stdout: "" }, stderr);
      assert.doesNotMatch(stderr, /^\s+at /m);
      return result.says(expected);
    },
    says(expected) {
      matches(stderr, expected);
      return result;
    },
    json() {
      assert.ok(stdout, stderr);
      return JSON.parse(stdout);
    },
  };
  return result;
}

/**
 * A scratch repository and home folder to run the real program in. In `files`, `~/` is the home folder, `../` is outside
 * the project, `bin/` is on PATH, and `/name` is short for an OpenCode command of that name.
 */
export function project(files = {}, { trusted = true, git = true, env = {} } = {}) {
  const scratch = fs.mkdtempSync(path.join(scratches, "t"));
  const [root, home] = [path.join(scratch, "project"), path.join(scratch, "home")];
  const at = (name) =>
    name.startsWith("~/")
      ? path.join(home, name.slice(2))
      : path.join(root, name.replace(/^\/(.*)/, ".opencode/commands/$1.md"));
  for (const folder of [root, home, path.join(scratch, "tmp")]) fs.mkdirSync(folder);
  // Where there is no git, as under Wine, the folder alone marks a repository.
  if (git && spawnSync("git", ["init", "-q", "-b", "main", root]).status !== 0) fs.mkdirSync(at(".git"));

  const self = {
    root,
    home,
    at,
    bin: path.join(scratch, "bin", "slash"),
    env: {
      PATH: [at("bin"), path.join(scratch, "bin"), Deno.env.get("PATH")].join(path.delimiter),
      HOME: home,
      TMPDIR: path.join(scratch, "tmp"),
      ...IS_WINDOWS && windowsVariables(home, path.join(scratch, "tmp")),
      LANG: "C.UTF-8",
      DENO_DIR,
      DENO_NO_UPDATE_CHECK: "1",
      ...trusted && { SLASH_TRUST: "1" },
      ...env,
    },
    write(more) {
      // Windows makes a link to a folder only if the folder is there.
      const entries = Object.entries(more).sort(([, a], [, b]) => IS_WINDOWS ? isLink(a) - isLink(b) : 0);
      for (const [name, content] of entries) {
        fs.mkdirSync(path.dirname(at(name)), { recursive: true });
        if (content.script && IS_WINDOWS) writeWindowsScript(at(name), content);
        else if (content.script) writeScript(at(name), content.script);
        else if (isLink(content)) fs.symlinkSync(content.link.replace("~", home).replaceAll("/", path.sep), at(name));
        else fs.writeFileSync(at(name), content.constructor === Object ? JSON.stringify(content, null, 2) : content);
      }
      return self;
    },
    read: (name) => fs.readFileSync(at(name), "utf8"),
    exists: (name) => fs.existsSync(at(name)),
    /** Runs a line of bash, for pipes and redirections. */
    shell(line) {
      // Git's bash would read the backslashes and quotes of an argument by rules of its own.
      if (IS_WINDOWS) return run(BASH, ["-c", 'eval "$TEST_LINE"'], { TEST_LINE: line });
      return run(BASH, ["-c", line]);
    },
    slash: (...args) => run(PROGRAM[0], [...PROGRAM.slice(1), ...args]),
    /** Starts slash, and leaves its streams to the test. */
    start(...args) {
      const child = spawn(PROGRAM[0], [...PROGRAM.slice(1), ...args], { cwd: root, env: self.env });
      const output = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"]) {
        child[name].setEncoding("utf8").on("data", (text) => output[name] += text);
      }
      const done = new Promise((resolve) => child.on("close", (status) => resolve(outcome({ status, ...output }))));
      return { child, output, done };
    },
  };
  const run = (program, args, more) => outcome(runClean(program, args, { cwd: root, env: { ...self.env, ...more } }));
  return self.write({ "../bin/slash": startsProgram(PROGRAM), ...files });
}
