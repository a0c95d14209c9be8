import { it } from "node:test";
import { windowsProject } from "../wine.ts";

const late = "setTimeout(() => console.log('Late.'), 4000)";
const here = windowsProject({ "/go": "Go.", "/fix": "---\nargument-hint: <file>\n---\nFix $1.", "late.cjs": late });

it("stdin that Node leaves open is no input, with a warning", () => {
  here.call(["go"], { leaveOpen: true }).prints("Go.").says(/two-way pipe that stayed silent/);
  here.cmd("slash go", { leaveOpen: true }).prints("Go.").says(/two-way pipe that stayed silent/);
});

it("input from a program is read", () => {
  here.call(["go"], { input: "More.\r\n" }).prints("Go.\n\nMore.").says("");
});

it("a shell's pipe is waited for, however late its input comes", () => {
  here.cmd("node late.cjs | slash go").prints("Go.\n\nLate.");
  here.powershell("node late.cjs | slash.cmd go").prints(/^Go\.\s+Late\./);
});

it("NUL is no input", () => {
  here.slash("fix").fails(2, /<file>/);
});
