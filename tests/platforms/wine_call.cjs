// Runs inside Wine, and makes one call as a Windows program would: with Windows's own pipes, and only the variables
// given. Wine itself would replace some of them, such as USERPROFILE. The one argument is a file that describes the call.
const { spawn } = require("node:child_process");
const fs = require("node:fs");

const file = process.argv[2];
const { program, args, cwd, env, input, leaveOpen, verbatim, seconds = 60 } = JSON.parse(fs.readFileSync(file, "utf8"));
const stdin = input === undefined && !leaveOpen ? "ignore" : "pipe";
// Node adds some of its own variables to those of a child, unless it has none.
for (const name of Object.keys(process.env)) delete process.env[name];
const child = spawn(program, args, {
  cwd,
  env,
  stdio: [stdin, "pipe", "pipe"],
  windowsHide: true,
  windowsVerbatimArguments: verbatim,
});

const output = { stdout: "", stderr: "" };
for (const name of Object.keys(output)) child[name].setEncoding("utf8").on("data", (text) => output[name] += text);
child.stdin?.on("error", () => {});
if (input !== undefined) child.stdin.write(input);
if (!leaveOpen) child.stdin?.end();

function finish(status) {
  fs.writeFileSync(`${file}.result`, JSON.stringify({ status, ...output }));
  process.exit();
}
child.on("close", finish);
child.on("error", (error) => {
  output.stderr += error.message;
  finish(null);
});
setTimeout(() => {
  output.stderr += "(the call did not end)";
  finish(null);
}, seconds * 1000);
