import assert from "node:assert/strict";
import { it } from "node:test";
import { readCatalog } from "../../../core/catalog/catalog.ts";
import { findEntry } from "../../../core/catalog/find_entry.ts";
import { menuOf } from "../../../core/catalog/menu.ts";
import { Menus } from "../../../core/catalog/seen_by.ts";
import { checkAll } from "../../../core/check/check_path.ts";
import { hostNamed } from "../../../core/cli/parse/settings.ts";
import { placeToWrite } from "../../../core/convert/destination.ts";
import { sourceHosts } from "../../../core/convert/originals/choose_originals.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { inMemory, native, portable, WORKSPACE } from "../../support/in_memory.ts";

const kilo = hostNamed("kilo");
const withVariables = (variables) => ({ ...WORKSPACE, env: (name) => variables[name] });
const find = async (files, name = "go", workspace = WORKSPACE) =>
  (await inMemory(files).answer(findEntry(name, HOSTS, workspace))).entry;

const STRONGEST_FIRST = [
  "/p/.kilo/commands/go.md",
  "/p/.kilo/command/go.md",
  "/p/.kilo/opencode.json",
  "/p/.kilo/kilo.json",
  "/p/.kilocode/commands/go.md",
  "/p/kilo.jsonc",
  "/p/.kilo/workflows/go.md",
  "/p/.kilocode/workflows/go.md",
  "/named/commands/go.md",
  "/home/.kilo/commands/go.md",
  "/home/.kilocode/commands/go.md",
  "/home/.config/kilo/kilo.json",
  "/home/.kilocode/workflows/go.md",
  "/p/.kilo/skills/deep/go/SKILL.md",
  "/home/.config/kilo/skill/go/SKILL.md",
];

it("each of Kilo's places beats those after it", async () => {
  const contentOf = (path) => path.endsWith(".md") ? "Go" : { command: { go: { template: "Go" } } };
  for (const [index, winner] of STRONGEST_FIRST.entries()) {
    const files = Object.fromEntries(STRONGEST_FIRST.slice(index).map((path) => [path, contentOf(path)]));
    const entry = await find(files, "go", withVariables({ KILO_CONFIG_DIR: "/named" }));
    assert.deepEqual([entry.host.id, portable(entry.path)], ["kilo", winner]);
  }
});

it("Kilo's variable leaves out the project, and OpenCode's does not", async () => {
  const files = { ".kilo/commands/go.md": "Go", ".kilo/workflows/go.md": "Go" };
  assert.equal(await find(files, "go", withVariables({ KILO_DISABLE_PROJECT_CONFIG: "1" })), undefined);
  assert.ok(await find(files, "go", withVariables({ OPENCODE_DISABLE_PROJECT_CONFIG: "1" })));
});

it("the key name replaces a command's name", async () => {
  const files = { ".kilo/commands/file.md": "---\nname: go\n---\nGo" };
  assert.deepEqual([(await find(files)).definition.name, await find(files, "file")], ["go", undefined]);
});

it("a workflow is described by its key, its first prose after a heading, or its name", async () => {
  for (
    const [text, description] of [
      ["---\ndescription: Ships\n---\n# Title\nProse", "Ships"],
      ["Before\n# Title\n\n## Part\n Prose \nMore", "Prose"],
      ["No heading", "Workflow: go"],
    ]
  ) assert.equal((await find({ ".kilo/workflows/go.md": text })).definition.description, description);
});

it("a skill counts its arguments from one, and runs and reads nothing", async () => {
  const world = inMemory({ ".kilo/skills/go/SKILL.md": "$1, $2: !`ls` @a.txt", "a.txt": "A" });
  assert.equal(
    await world.expand("a b c"),
    "Base directory for this skill: /p/.kilo/skills/go\n\na, b c: !`ls` @a.txt",
  );
});

it("a project's opencode.json is listed once, and is in both menus", async () => {
  const { answer } = inMemory({ "opencode.json": { command: { go: { template: "Go" } } } });
  const catalog = await answer(readCatalog(HOSTS, WORKSPACE));
  assert.deepEqual(catalog.entries.map(({ host }) => host.id), ["opencode"]);
  assert.deepEqual(await answer(new Menus(catalog, HOSTS, WORKSPACE).seenBy(catalog.entries[0])), ["opencode", "kilo"]);
});

it("Kilo has its own agents, and not OpenCode's", async () => {
  const subagent = "---\nmode: subagent\n---\n";
  const { answer } = inMemory({ ".kilo/agents/poet.md": subagent, ".opencode/agents/bard.md": subagent });
  const isSubagent = async (id) => (await answer(kilo.agent(id, WORKSPACE)))?.isSubagent;
  assert.deepEqual(await Promise.all(["poet", "code", "bard"].map(isSubagent)), [true, false, undefined]);
});

it("new files never go to the older folder", async () => {
  const { answer } = inMemory({ ".kilocode/commands/go.md": "Go" });
  assert.equal((await answer(placeToWrite(kilo, native("/p"), WORKSPACE))).path, native("/p/.kilo/commands"));
  assert.equal((await answer(placeToWrite(kilo, null, WORKSPACE))).path, native("/home/.config/kilo/commands"));
});

it("a lookup asks nothing about the places in a folder that is missing", async () => {
  const { answer, asked } = inMemory({ "a.txt": "" });
  await answer(findEntry("go", [kilo], WORKSPACE));
  assert.deepEqual(asked.filter(({ path }) => /\/\.kilo(code)?\/(commands|skills|workflows)/.test(path)), []);
});

it("a project's opencode.json beats kilo.json and loses to .kilo, in the menu and for Kilo alone", async () => {
  const json = { command: { go: { template: "Go" } } };
  const paths = ["/p/.kilo/kilo.json", "/p/opencode.json", "/p/kilo.json"].map(native);
  for (const [index, winner] of paths.entries()) {
    const { answer } = inMemory(Object.fromEntries(paths.slice(index).map((path) => [path, json])));
    const { loaded } = await answer(menuOf(kilo, await answer(readCatalog(HOSTS, WORKSPACE)), WORKSPACE));
    assert.deepEqual(loaded.map(({ entry }) => entry.path), [winner]);
    assert.equal((await answer(findEntry("go", [kilo], WORKSPACE))).entry.path, winner);
    assert.equal((await answer(readCatalog([kilo], WORKSPACE))).winners.get("go").path, winner);
  }
});

it("Kilo's share in opencode.json is converted for other hosts, and not for OpenCode", async () => {
  const { answer } = inMemory({ "opencode.json": { command: { go: { template: "Go" } } } });
  for (const [target, count] of [["claude", 1], ["opencode", 0]]) {
    const sources = sourceHosts({ from: [kilo], into: hostNamed(target), names: [], user: false });
    assert.equal((await answer(readCatalog(sources, WORKSPACE))).entries.length, count);
  }
});

it("check advises --from kilo only where that reaches the shadowed command", async () => {
  const json = { command: { go: { template: "Go" } } };
  for (const [path, isReached] of [["kilo.json", false], [".kilo/kilo.json", true]]) {
    const { findings } = await inMemory({ "opencode.json": json, [path]: json }).answer(checkAll(HOSTS, WORKSPACE));
    assert.deepEqual(findings.map(({ fix }) => fix.includes("--from kilo")), [isReached]);
  }
});
