import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { finish } from "../../../scripts/release/assets.ts";
import { NODE, POWERSHELL, windowsProject } from "../wine.ts";

const ASSET = "../release/slash-x86_64-pc-windows-msvc.exe";
/** This Windows has a network of its own, so any port is free. */
const ADDRESS = "http://127.0.0.1:8025";

/** Serves the release while PowerShell runs the one-line install. */
const SERVE_AND_INSTALL = `
const { readFileSync } = require("fs");
const server = require("http").createServer(({ url }, response) => response.end(readFileSync("../release" + url)));
server.listen(new URL("${ADDRESS}").port, "127.0.0.1", () => {
  const args = ["-NoProfile", "-NonInteractive", "-Command", "irm ${ADDRESS}/install.ps1 | iex"];
  require("child_process").spawn(${JSON.stringify(POWERSHELL)}, args, { stdio: "inherit" }).on("exit", process.exit);
});`;

test("install.ps1 replaces a slash that is running, and Git Bash then passes /review as it is", () => {
  const env = { DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1", POWERSHELL_TELEMETRY_OPTOUT: "1" };
  const here = windowsProject({ "install.cjs": SERVE_AND_INSTALL, [ASSET]: "", "~/.local/bin/slash.exe": "" }, { env });
  // No binary for Windows can be built here, so Node stands in for the earlier slash and for the new one.
  const program = here.onWindows("~/.local/bin/slash.exe");
  here.run(NODE, ["-e", "fs.copyFileSync(process.execPath, process.argv[1])", program]).prints("");
  fs.copyFileSync(here.at("~/.local/bin/slash.exe"), here.at(ASSET));
  fs.appendFileSync(here.at(ASSET), "newer");
  finish(ADDRESS, here.at("../release"));

  here.run(program, ["install.cjs"]).prints(/^Installed v\S+ as C:.*\\\.local\\bin\\slash\.exe\s+C:.* is not on PATH/);
  assert.equal(fs.statSync(here.at("~/.local/bin/slash.exe")).size, fs.statSync(here.at(ASSET)).size);

  const onPath = `PATH=${here.onWindows("~/.local/bin").replace("C:", "/c").replaceAll("\\", "/")}:$PATH`;
  here.bash(`${onPath}; exec slash.exe -p process.argv[1] /review`).prints("C:/Git/review");
  here.bash(`${onPath}; exec slash -p process.argv[1] /review`).prints("/review");
});
