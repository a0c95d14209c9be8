import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

interface Trial {
  readonly name: string;
  readonly args: readonly string[];
  readonly prints: string;
  readonly env?: Record<string, string>;
}

/** These lie in the home folder, where a command needs no trust. */
const FILES = {
  ".config/opencode/commands/greet.md": "Greet $1",
  ".config/opencode/commands/sum.md": "Sum !`echo $((40 + 2))`",
  ".letta/mods/shout.ts": `export default function activate(letta) {
    letta.commands.register({
      id: "shout",
      description: "Shouts",
      run: (ctx: { args: string }) => ({ type: "output", output: ctx.args.toUpperCase() }),
    });
  }`,
  ".config/opencode/plugins/double.js": `export default {
    id: "double",
    setup: (ctx) => ctx.tool.transform((tools) => tools.add({
      name: "double",
      description: "Doubles",
      input: { type: "object", properties: { number: { type: "number" } } },
      execute: ({ number }) => ({ content: String(number * 2) }),
    })),
  };`,
};

/** The variables that slash needs in order to find a shell and, on Windows, to start at all. */
const INHERITED = /^(PATH|PATHEXT|SystemRoot|ComSpec|ProgramFiles)$/i;

function trials(tag: string): Trial[] {
  const template = { args: ["greet", "Ada"], prints: "Greet Ada" };
  return [
    { name: `the version of the tag ${tag}`, args: ["--version"], prints: tag.replace(/^v/, "slash ") },
    { name: "a template", ...template },
    { name: "a shell block", args: ["sum"], prints: "Sum 42" },
    { name: "a mod", args: ["shout", "hi"], prints: "HI" },
    { name: "a tool", args: ["tool", "call", "double", "number=21"], prints: "42" },
    { name: "Code Mode", args: ["tool", "execute", "return `${await tools.double({ number: 4 })}!`"], prints: "8!" },
    { name: "an empty TMPDIR", ...template, env: { TMPDIR: "" } },
    { name: "a relative TMPDIR", ...template, env: { TMPDIR: "." } },
  ];
}

function filesUnder(folder: string): string[] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
}

/** Says what is wrong with the result of a call, or gives null. */
function faultOf({ code, stdout, stderr }: Deno.CommandOutput, expected: string): string | null {
  const [printed, said] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (code === 0 && printed === `${expected}\n` && !said) return null;
  return `expected ${JSON.stringify(expected)}, but got ${JSON.stringify({ status: code, printed, said })}`;
}

/** Tries each main part of a build once, in a home folder of its own. Prints the results, and says if all passed. */
export function smokeTest(binary: string, tag: string): boolean {
  const scratch = Deno.makeTempDirSync({ prefix: "slash-smoke-" });
  const [home, project, temporary] = [join(scratch, "home"), join(scratch, "project"), join(scratch, "tmp")];
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => INHERITED.test(name));
  const folders = { HOME: home, USERPROFILE: home, TMPDIR: temporary, TEMP: temporary, TMP: temporary };
  const count = { passed: 0, failed: 0 };

  function record(name: string, fault: string | null): void {
    console.log(fault ? `FAILED ${name}: ${fault}` : `ok ${name}`);
    count[fault ? "failed" : "passed"]++;
  }

  try {
    for (const folder of [project, temporary]) mkdirSync(folder);
    for (const [name, text] of Object.entries(FILES)) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), text);
    }
    for (const trial of trials(tag)) {
      const env = { ...Object.fromEntries(inherited), ...folders, ...trial.env };
      const options: Deno.CommandOptions = { args: [...trial.args], cwd: project, env, clearEnv: true, stdin: "null" };
      const output = new Deno.Command(resolve(binary), options).outputSync();
      record(trial.name, faultOf(output, trial.prints));
    }
    // Other users can write to the temporary folder, so a cache of code there would let them change slash.
    const leftOver = [temporary, project].flatMap(filesUnder);
    record("no file left in the temporary folder", leftOver.length ? `found ${leftOver.join(", ")}` : null);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  console.log(`${count.passed} passed, ${count.failed} failed`);
  return count.failed === 0;
}
