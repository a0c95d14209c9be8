import assert from "node:assert/strict";
import { it } from "node:test";
import { qwenTarget } from "../../../core/hosts/qwen/target.ts";
import { inMemory, native, portable, WORKSPACE } from "../../support/in_memory.ts";
import { listing, skill, under } from "../../support/installed.ts";

const extension = (name, files, manifest = {}) =>
  under(`/home/.qwen/extensions/${name}`, { "qwen-extension.json": { name, ...manifest }, ...files });

it("the project beats the user, Markdown beats TOML, and a command beats a skill", async () => {
  const strongestFirst = [
    [".qwen/commands/go.md", "Go"],
    [".qwen/commands/go.toml", 'prompt = "Go"'],
    ["/home/.qwen/commands/go.md", "Go"],
    [".qwen/skills/go/SKILL.md", skill("go")],
    ["/home/.qwen/skills/go/SKILL.md", skill("go")],
  ];
  for (const [rank, [path]] of strongestFirst.entries()) {
    const { find } = await listing(Object.fromEntries(strongestFirst.slice(rank)));
    assert.equal(portable((await find("go")).path).replace("/p/", ""), path);
  }
});

it("a command is named and described after its file, and QWEN_HOME replaces ~/.qwen", async () => {
  const workspace = { ...WORKSPACE, env: (name) => name === "QWEN_HOME" ? "/other" : undefined };
  const files = { "/other/commands/git/a:b.md": "---\nname: x\n---\nGo", "/home/.qwen/commands/old.md": "Go" };
  const { names, row, expand } = await listing(files, { workspace });
  assert.deepEqual([names, row("git:a_b").description], [["git:a_b"], "Custom command from a:b.md"]);
  assert.equal(await expand("git:a_b", "now"), "Go\n\n/git:a_b now");
});

it("a reference heeds Qwen Code's ignore files, and not Gemini CLI's", async () => {
  const { expand } = await listing({
    ".qwen/commands/go.md": "[@{a}] [@{b}] [@{c}]",
    ...{ ".qwenignore": "a", ".aiignore": "b", ".geminiignore": "c" },
    ...{ a: "A", b: "B", c: "C" },
  });
  assert.equal(await expand("go"), "[] [] [C]");
});

it("an extension's command gives way on a clash, and its manifest can move its commands", async () => {
  const { names, expand } = await listing({
    ".qwen/commands/go.md": "Go",
    ...extension("one", { "commands/go.md": "One's", "commands/both.md": "First", "skills/s/SKILL.md": skill("tidy") }),
    ...extension("two", { "more/both.toml": 'prompt = "Second"', "commands/unread.md": "Go" }, { commands: ["more"] }),
  });
  assert.deepEqual(names, ["both", "go", "one.go", "one:tidy", "two.both"]);
  assert.deepEqual([await expand("both"), await expand("two.both")], ["First", "Second"]);
});

it("settings switch off a command or a skill, in any letter case", async () => {
  const { names, find, row } = await listing({
    ".qwen/settings.json": { slashCommands: { disabled: ["OFF"] }, skills: { disabled: ["on", "tidy", "shared"] } },
    ".qwen/commands/off.md": "Go",
    ".qwen/commands/on.md": "Go",
    ".agents/skills/shared/SKILL.md": skill("shared"),
    ...extension("kit", { "skills/tidy/SKILL.md": skill("tidy") }),
  });
  assert.deepEqual([names, await find("off"), row("shared").seenBy.includes("qwen")], [
    ["on", "shared"],
    undefined,
    false,
  ]);
});

it("starting Qwen Code needs trust for settings and for a skill with hooks, but not for plain commands", async () => {
  const settingsIn = (files) => inMemory(files).answer(qwenTarget.projectSettings(native("/p")));
  for (const path of [".qwen/settings.json", ".qwen/.env", ".env", ".mcp.json", ".lsp.json"]) {
    assert.deepEqual(await settingsIn({ [path]: "" }), [native(path)]);
  }
  for (const key of ["hooks", "allowedTools"]) {
    const path = ".agents/skills/a/SKILL.md";
    assert.deepEqual(await settingsIn({ [path]: skill("a", "Go", `${key}: x\n`) }), [native(path)]);
  }
  assert.deepEqual(await settingsIn({ ".qwen/commands/a.md": "Go", ".qwen/skills/a/SKILL.md": skill("a") }), []);
});
