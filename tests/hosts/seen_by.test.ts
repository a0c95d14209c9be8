// `slash list --seen-by` against each agent's own menu, with one start of each agent.
import assert from "node:assert/strict";
import { claudePlugins, skill, under } from "../support/installed.ts";
import { link } from "../support/project.ts";
import { menuOf } from "./menus.ts";
import { itOn } from "./with_agent.ts";

const skillsIn = (folder, ...names) =>
  Object.fromEntries(names.map((name) => [`${folder}/${name}/SKILL.md`, skill(name.split("/").at(-1))]));

/** Every name of these tests has `my-` in it, which tells them from the agent's built-in ones. */
async function assertMenus(here, expected) {
  const agent = (await menuOf(here)).filter((name) => name.includes("my-")).sort();
  const slash = here.slash("list", "--json", "--seen-by", here.name).json().map(({ name }) => name).sort();
  assert.deepEqual({ agent, slash }, { agent: expected, slash: expected });
}

itOn(["claude"], "only an override of off takes a hand-placed skill or command out of the menu", {
  ...skillsIn("~/.claude/skills", "my-off", "my-back", "my-bare", "my-manual"),
  ".claude/commands/my-command.md": "Go",
  ".claude/settings.local.json": { skillOverrides: { "my-back": "on", "my-command": "off" } },
}, async (here) => {
  const skillOverrides = {
    "my-off": "off",
    "my-back": "off",
    "my-bare": "name-only",
    "my-manual": "user-invocable-only",
    "kit:my-tidy": "off",
    "my-tidy": "off",
  };
  const kit = { files: skillsIn("skills", "my-tidy") };
  const files = claudePlugins({ kit }, { home: here.home, settings: { skillOverrides } });
  here.write({
    ...Object.fromEntries(Object.entries(files).map(([path, content]) => [path.replace(here.home, "~"), content])),
    "~/acme/.claude-plugin/marketplace.json": {
      name: "acme",
      owner: { name: "Acme" },
      plugins: [{ name: "kit", source: "./kit" }],
    },
    ...under("~/acme/kit", { ".claude-plugin/plugin.json": { name: "kit" }, ...kit.files }),
    "~/.claude/plugins/known_marketplaces.json": {
      acme: {
        source: { source: "directory", path: here.at("~/acme") },
        installLocation: here.at("~/acme"),
        lastUpdated: "2026-01-01T00:00:00.000Z",
      },
    },
  });
  await assertMenus(here, ["kit:my-tidy", "my-back", "my-bare", "my-manual"]);
});

itOn(["gemini"], "a hand-placed skill removes an extension's, and a copy counts once", {
  "~/.gemini/extensions/kit/gemini-extension.json": { name: "kit", version: "1.0.0" },
  ...skillsIn("~/.gemini/extensions/kit/skills", "my-tidy", "my-own"),
  ...skillsIn(".agents/skills", "my-tidy", "my-copy"),
  ...skillsIn(".claude/skills", "my-copy", "my-other"),
  ...skillsIn("~/.gemini/skills", "my-copy"),
  ".gemini/skills/my-bare/SKILL.md": "---\nname: my-bare\n---\nGo",
}, (here) => assertMenus(here, ["kit:my-own", "my-copy", "my-tidy"]));

const codexPlugin = (name, files) => under(`~/.codex/plugins/cache/acme/${name}/1.0.0`, files);
const BOTH_FOLDERS = { ...skillsIn("skills", "my-usual", "group/my-deep"), ...skillsIn("lib", "my-listed") };

itOn(["codex"], "a linked file is skipped, and a plugin's manifests are tried in order", {
  ...skillsIn("library", "my-file", "my-folder"),
  ".codex/skills/my-file/SKILL.md": link("../../../library/my-file/SKILL.md"),
  ".codex/skills/my-folder": link("../../library/my-folder"),
  ...skillsIn(".claude/skills", "my-copy"),
  ...skillsIn(".agents/skills", "my-copy"),
  ...codexPlugin("portable", {
    ...BOTH_FOLDERS,
    "plugin.json": { $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: "portable" },
    ".claude-plugin/plugin.json": { name: "portable", skills: "./lib" },
  }),
  ...codexPlugin("other", {
    ...BOTH_FOLDERS,
    "plugin.json": { name: "other" },
    ".claude-plugin/plugin.json": { name: "other", skills: "./lib" },
  }),
  ...codexPlugin("cursor", { ...BOTH_FOLDERS, ".cursor-plugin/plugin.json": { name: "cursor", skills: "./lib" } }),
}, async (here) => {
  const path = "~/.codex/config.toml";
  const switches = ["portable", "other", "cursor"].map((name) => `\n[plugins."${name}@acme"]\nenabled = true\n`);
  here.write({ [path]: here.read(path) + switches.join("") });
  await assertMenus(here, ["cursor:my-listed", "my-copy", "my-folder", "other:my-listed", "portable:my-usual"]);
  // Codex has now unpacked its own skills.
  assert.deepEqual(here.slash("list", "--json").json().filter(({ name }) => !name.includes("my-")), []);
});
