import { it } from "node:test";
import { windowsProject } from "../wine.ts";

it("the home folder is USERPROFILE, whatever HOME says", () => {
  const here = windowsProject({ "~/.claude/commands/who.md": "Profile.", "../other/.claude/commands/who.md": "Home." });
  const env = { HOME: here.onWindows("../other") };
  here.call(["who"], { env }).prints("Profile.");
  here.cmd("slash who", { env }).prints("Profile.");
});

it("a trust store that lies below HOME stays in use", () => {
  const here = windowsProject({ "/say": "!`echo hi`" }, { trusted: false });
  const other = here.onWindows("../other");
  here.call(["trust"], { env: { XDG_STATE_HOME: `${other}\\.local\\state` } });
  here.call(["say"], { env: { HOME: other } }).prints("hi");
  here.slash("say").fails(3, /slash trust/);
});

for (const [host, manifest] of [["gemini", "gemini-extension.json"], ["qwen", "qwen-extension.json"]]) {
  it(`an extension that ${host} has disabled is off`, () => {
    const extensions = `~/.${host}/extensions`;
    const here = windowsProject({
      [`${extensions}/kit/${manifest}`]: { name: "kit", version: "1.0.0" },
      [`${extensions}/kit/commands/hi.toml`]: 'prompt = "Hi."',
    });
    const root = `/${here.root.replaceAll("\\", "/")}/`;
    const withRules = (...overrides) =>
      here.write({ [`${extensions}/extension-enablement.json`]: { kit: { overrides } } });
    withRules(`!${root}*`).slash("hi").fails(2, /switched off/);
    withRules("!/C:/*", root).slash("hi").prints("Hi.");
  });
}
