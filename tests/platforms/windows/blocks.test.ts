import { it } from "node:test";
import { SYSTEM_PATH, windowsProject } from "../wine.ts";

it("a block runs in Git's bash, and gets its arguments as data", () => {
  windowsProject({ "/say": 'Said !`echo "<$1>"`' })
    .slash("say", 'a & "b" $(c) %PATH% \\d')
    .prints('Said <a & "b" $(c) %PATH% \\d>');
});

it("a block runs where the temporary folder has an apostrophe in its name", () => {
  const here = windowsProject({ "/say": "!`echo hi`", "../o'brien/.keep": "" });
  const folder = here.onWindows("../o'brien");
  here.call(["say"], { env: { TEMP: folder, TMP: folder } }).prints("hi");
});

it("without Git, a block says what to install, and a plain template needs nothing", () => {
  const here = windowsProject({ "/say": "!`echo hi`", "/plain": "Plain." }, { env: { Path: SYSTEM_PATH } });
  here.slash("say").fails(1, /needs the bash of Git for Windows; install/);
  here.slash("--to", "my-agent --verbose", "plain").fails(1, /Git for Windows/);
  here.slash("plain").prints("Plain.");
});

it("a block that runs out of time is ended, and not by the project's own taskkill", () => {
  const here = windowsProject({ "/spin": "!`while :; do :; done`", "taskkill.exe": "no program" });
  here.slash("--timeout", "1", "spin").fails(1, /ran past the limit of 1 s/);
});

it("an editor gets the path of a file as it is", () => {
  const here = windowsProject({ "/it's{a,b}": "Plain." });
  here.call(["--edit", "it's{a,b}"], { env: { EDITOR: "printf %s" } }).prints(here.onWindows("/it's{a,b}"));
});

it("Git's bash is found by a quoted entry of PATH, or else in Program Files", () => {
  const here = windowsProject({ "/say": "!`echo hi`", "../programs/Git/bin/bash.exe": "no program" });
  here.call(["say"], { env: { Path: '"C:\\Git\\usr\\bin"' } }).prints("hi");
  const env = { Path: SYSTEM_PATH, ProgramFiles: here.onWindows("../programs") };
  here.call(["say"], { env }).fails(1, /cannot start .*programs\\Git\\bin\\bash\.exe/);
});

it("a block can call slash, whose failure fails the run", () => {
  const here = windowsProject({ "/outer": '<!`exec /c/t/bin/slash "$1" it`>', "/inner": "Inner $1" });
  here.slash("outer", "inner").prints("<Inner it>");
  here.slash("outer", "missing").fails(1, /unknown command "missing"/);
});
