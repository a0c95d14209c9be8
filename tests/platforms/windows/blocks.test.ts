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
