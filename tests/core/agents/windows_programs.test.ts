import assert from "node:assert/strict";
import { it } from "node:test";
import { commandLineFault, programFileNames, readNpmShim } from "../../../core/agents/windows_programs.ts";
import { withDriveLetter } from "../../../core/base/git_bash.ts";

it("a program's file has an extension of PATHEXT that can be started, or its own", () => {
  const rows = [
    ["a", ".CMD;.JS;.EXE", ["a.cmd", "a.exe"]],
    ["a", undefined, ["a.com", "a.exe", "a.bat", "a.cmd"]],
    ["a.EXE", ".CMD", ["a.EXE"]],
    ["python3.12", ".EXE;", ["python3.12.exe"]],
  ];
  for (const [program, pathExt, names] of rows) assert.deepEqual(programFileNames(program, pathExt), names);
});

it("a command line is held to the limits of Windows, with its escapes", () => {
  const rows = [
    ["a.exe", ["one\ntwo", "x".repeat(32_000)], /^null$/],
    ["a.exe", ["x".repeat(20_000), "x".repeat(20_000)], /32,767/],
    ["a.exe", ['"'.repeat(17_000)], /32,767/],
    ["a.cmd", ["x".repeat(7000)], /^null$/],
    ["a.CMD", ["x".repeat(8191)], /8,191/],
    ["a.bat", ["%".repeat(1100)], /8,191/],
    ["a.cmd", ["one\rtwo"], /line break/],
  ];
  for (const [program, args, fault] of rows) assert.match(String(commandLineFault(program, args)), fault);
});

it("a batch file is passed over only if it does no more than have Node run a script", () => {
  const shim = (program, options = "") =>
    `SET "_prog=${program}"\r\nendLocal & goto #_undefined_# 2>NUL || title x & "%_prog%" ${options} "%dp0%\\a\\b.js" %*\r\n`;
  assert.deepEqual(readNpmShim(shim("node")), { options: [], script: "a\\b.js" });
  assert.deepEqual(readNpmShim(shim("node", "--a=1 -b")), { options: ["--a=1", "-b"], script: "a\\b.js" });
  const others = [shim("bun"), shim("node", '"%X%"'), `@SET A=1\r\n${shim("node")}`, "@node a.js %*"];
  for (const text of others) assert.equal(readNpmShim(text), null, text);
});

it("only a path that starts with a drive's letter is Git Bash's spelling of one on that drive", () => {
  const paths = { "/c/Users/me": "C:/Users/me", "/D": "D:/", "/cd/e": "/cd/e", "a/c/b": "a/c/b", "//c/x": "//c/x" };
  for (const [path, converted] of Object.entries(paths)) assert.equal(withDriveLetter(path), converted);
});
