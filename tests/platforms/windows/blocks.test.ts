import { test } from "node:test";
import { windowsProject } from "../wine.ts";

test("a block runs in Git's bash, and gets its arguments as data", () => {
  windowsProject({ "/say": 'Said !`echo "<$1>"`' })
    .slash("say", 'a & "b" $(c) %PATH% \\d')
    .prints('Said <a & "b" $(c) %PATH% \\d>');
});
