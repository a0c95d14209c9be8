import { it } from "node:test";
import { mod, outputs } from "../../support/code.ts";
import { has, project, script } from "../../support/project.ts";

const IMPORTS = `import { execFileSync, execSync } from "node:child_process";
  import { execPath } from "node:process";`;

const withMod = (expression, files = {}) =>
  project({ "~/.letta/mods/a.ts": mod(outputs("go", expression), IMPORTS), ...files });

const WAYS = {
  "node:child_process": `execFileSync(process.execPath, ["script.js", "a b"])`,
  "an import by name": `execFileSync(execPath, ["script.js", "a b"])`,
  "process.argv": `execFileSync(process.argv[0], ["script.js", "a b"])`,
  "the option -e": `execFileSync(process.execPath, ["-e", "console.log('read', 'a b')"])`,
  "a line of shell": `execSync('"' + process.execPath + '" script.js "a b"')`,
  "Bun.spawn": `await Bun.spawn([process.execPath, "script.js", "a b"]).stdout.text()`,
  "Bun.$": "await Bun.$`${process.execPath} script.js 'a b'`.text()",
};

for (const [way, expression] of Object.entries(WAYS)) {
  it(`process.execPath runs a script, by ${way}`, { skip: !has("node") }, () => {
    const files = {
      "script.js": 'console.log(require("fs").readFileSync("word", "utf8"), process.argv[2]);',
      "word": "read",
    };
    withMod(`String(${expression}).trim()`, files).slash("go").prints("read a b");
  });
}

const UNIX = { skip: Deno.build.os === "windows" };

it("process.execPath is Bun rather than Node", UNIX, () => {
  const files = { "bin/node": script("echo Node"), "bin/bun": script("echo Bun") };
  withMod("String(execFileSync(process.execPath)).trim()", files).slash("go").prints("Bun");
});

it("with neither installed, process.execPath never starts slash", UNIX, () => {
  const here = withMod(`String(execFileSync(process.execPath, ["-e", "console.log(6 * 7)"])).trim()`);
  here.write({ "~/.letta/mods/b.ts": mod(outputs("standalone", "Boolean(Deno.build.standalone)")) });
  const isBinary = here.slash("standalone").json();
  const result = here.shell(`PATH=/nowhere "$(command -v slash)" go`);
  if (isBinary) result.fails(1, /node.* ENOENT/);
  else result.prints("42");
});
