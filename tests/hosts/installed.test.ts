import { parse as parseJsonc } from "jsonc-parser";
import assert from "node:assert/strict";
import { until } from "../support/project.ts";
import { askCodex } from "./codex_server.ts";
import { LAST_PLUGIN, menuOf, openCodePlugin } from "./menus.ts";
import { withRegistry } from "./mock_registry.ts";
import { inInterface, typeInto } from "./type_into.ts";
import { itOn, OPENCODES } from "./with_agent.ts";

const skill = (name, body) => `---\nname: ${name}\ndescription: The ${name} skill\n---\n${body}\n`;
const listedBy = (here) => here.slash("list", "--json").json();
const promptOf = (here, line) => here.slash("--json", line).json().prompt;

/** Runs one of the agent's own commands, which must succeed. */
async function manage(here, ...args) {
  const { status, stdout, stderr } = await here.attempt(here.name, ...args);
  assert.equal(status, 0, stdout + stderr);
}

/** Notes both menus as they are now. The result asserts that each has since gained exactly the names it is given. */
async function watchMenus(here) {
  const agentsBefore = await menuOf(here);
  const slashsBefore = listedBy(here).map(({ name }) => name);
  return async (expected) => {
    const inAgent = (await menuOf(here)).filter((name) => !agentsBefore.includes(name));
    const inSlash = listedBy(here).filter(({ name }) => !slashsBefore.includes(name));
    assert.deepEqual(
      { agent: inAgent.sort(), slash: inSlash.map(({ name }) => name).sort() },
      { agent: expected, slash: expected },
    );
    for (const { name, seenBy } of inSlash) assert.ok(seenBy.includes(here.name), `${name} is seen by ${seenBy}`);
  };
}

async function assertSameText(here, line, expected) {
  const agent = (await typeInto(here, line)).prompt.trim();
  assert.deepEqual({ agent, slash: promptOf(here, line) }, { agent: expected, slash: expected });
}

/** Every skill has Claude Code's wording in slash, whatever its own agent puts round the body. */
const skillPrompt = (folder, body) => `Base directory for this skill: ${folder}\n\n${body}`;

const MARKETPLACE = {
  "~/acme/.claude-plugin/marketplace.json": {
    name: "acme",
    owner: { name: "Acme" },
    plugins: [{ name: "kit", source: "./kit" }],
  },
  "~/acme/kit/.claude-plugin/plugin.json": { name: "kit", version: "1.0.0" },
  "~/acme/kit/commands/hello.md": "---\ndescription: Greets\n---\nSay hello.",
  "~/acme/kit/commands/git/squash.md": "Squash $ARGUMENTS by ${CLAUDE_PLUGIN_ROOT}/rules.md",
  "~/acme/kit/skills/tidy/SKILL.md": skill("tidy", "Sort the imports."),
};

/** Makes the plugin a repository of its own. Claude Code copies such a plugin to its cache, and reads the copy. */
function moveToRepository(here) {
  const commit = "git -c user.name=Test -c user.email=test@example.com commit -qm Start";
  here.shell(`mv ~/acme/kit ~/kit && cd ~/kit && git init -q && git add . && ${commit}`).prints("");
  const path = "~/acme/.claude-plugin/marketplace.json";
  const source = { source: "url", url: `file://${here.at("~/kit")}` };
  here.write({ [path]: { ...MARKETPLACE[path], plugins: [{ name: "kit", source }] } });
}

for (
  const { where, scope, prepare, folder } of [
    { where: "a folder", scope: "project", folder: "~/acme/kit" },
    {
      where: "a repository",
      scope: "user",
      prepare: moveToRepository,
      folder: "~/.claude/plugins/cache/acme/kit/1.0.0",
    },
  ]
) {
  itOn(["claude"], `a plugin from ${where} is the same in slash until it is disabled`, MARKETPLACE, async (here) => {
    prepare?.(here);
    await manage(here, "plugin", "marketplace", "add", here.at("~/acme"));
    const assertGained = await watchMenus(here);

    await manage(here, "plugin", "install", "kit@acme", "--scope", scope);
    await assertGained(["kit:git:squash", "kit:hello", "kit:tidy"]);
    const root = here.at(folder);
    await assertSameText(here, "/kit:hello", "Say hello.");
    await assertSameText(here, "/kit:git:squash a b", `Squash a b by ${root}/rules.md`);
    for (const line of ["/kit:tidy", "/tidy"]) {
      await assertSameText(here, line, skillPrompt(`${root}/skills/tidy`, "Sort the imports."));
    }

    await manage(here, "plugin", "disable", "kit@acme", "--scope", scope);
    await assertGained([]);
    here.slash("kit:hello").fails(2, /settings\.json/);
  });
}

const EXTENSION = {
  "~/kit/gemini-extension.json": { name: "kit", version: "1.0.0" },
  "~/kit/commands/git/squash.toml": 'prompt = "Squash {{args}} by ${extensionPath}/rules.md"',
  "~/kit/skills/tidy/SKILL.md": skill("tidy", "Sort the imports by ${extensionPath}/rules.md"),
};

/** Gemini CLI runs a skill only in its interface, and gives the model the body as a tool's result. */
async function geminiSkillBody(here, name) {
  await inInterface(here, async (terminal, pick) => {
    await pick(`/${name}`, /The \S+ skill/);
    await terminal.sees(/Answer \d+\./);
  });
  const parts = JSON.parse(here.received.at(-1).body).contents.flatMap(({ parts }) => parts);
  const { output } = parts.find((part) => part.functionResponse).functionResponse.response;
  return /<instructions>([^]*)<\/instructions>/.exec(output)[1].trim();
}

for (const [verb, folder] of [["install", "~/.gemini/extensions/kit"], ["link", "~/kit"]]) {
  itOn(["gemini"], `after ${verb}, an extension is the same in slash until it is disabled`, EXTENSION, async (here) => {
    const assertGained = await watchMenus(here);

    await manage(here, "extensions", verb, here.at("~/kit"), "--consent");
    await assertGained(["git:squash", "kit:tidy"]);
    await assertSameText(here, "/git:squash a b", "Squash a b by ${extensionPath}/rules.md");
    const body = `Sort the imports by ${here.at(folder)}/rules.md`;
    assert.equal(await geminiSkillBody(here, "kit:tidy"), body);
    assert.equal(promptOf(here, "/kit:tidy"), skillPrompt(here.at(`${folder}/skills/tidy`), body));

    // Disabling it for the user holds only below the home folder, and this project lies outside it.
    await manage(here, "extensions", "disable", "kit");
    await assertGained(["git:squash", "kit:tidy"]);
    await manage(here, "extensions", "disable", "kit", "--scope", "workspace");
    await assertGained([]);
    here.slash("git:squash").fails(2, /extension-enablement\.json/);
  });
}

/** Codex gives the model a skill's path and its whole file. This words them as slash does. */
async function codexSkillPrompt(here, name) {
  const { prompt } = await typeInto(here, `$${name}`);
  const match = /<path>(.*)\/SKILL\.md<\/path>\s*---\n[^]*?\n---\n([^]*)<\/skill>/.exec(prompt);
  assert.ok(match, prompt);
  return skillPrompt(match[1], match[2].trim());
}

itOn(["codex"], "a plugin is the same in slash until it is disabled", MARKETPLACE, async (here) => {
  await manage(here, "plugin", "marketplace", "add", here.at("~/acme"));
  const assertGained = await watchMenus(here);

  await manage(here, "plugin", "add", "kit@acme");
  // Codex makes a skill of each command that takes no arguments.
  const bodies = { "kit:source-command-hello": /Say hello\.$/, "kit:tidy": /\n\nSort the imports\.$/ };
  await assertGained(Object.keys(bodies));
  for (const [name, body] of Object.entries(bodies)) {
    const prompt = await codexSkillPrompt(here, name);
    assert.match(prompt, body);
    assert.equal(promptOf(here, `/${name}`), prompt);
  }

  // Its command line cannot disable anything, so these are requests to its server.
  await askCodex(here, "skills/config/write", { name: "kit:source-command-hello", enabled: false });
  await assertGained(["kit:tidy"]);
  await askCodex(here, "config/value/write", {
    keyPath: "plugins.kit@acme.enabled",
    value: false,
    mergeStrategy: "replace",
  });
  await assertGained([]);
  here.slash("kit:tidy").fails(2, /config\.toml/);
});

const PACKAGE = { name: "@acme/kit", version: "1.0.0", type: "module", main: "index.js" };

/** Installs the package with OpenCode's own command. The registry is gone afterwards, so only the cache can serve it. */
function installPackage(here) {
  const args = here.id === "opencode1" ? ["plugin", "--global"] : ["plugin", "add"];
  return withRegistry(PACKAGE, openCodePlugin("greet"), async (variables) => {
    const offline = { ...here.env };
    Object.assign(here.env, variables);
    await manage(here, ...args, PACKAGE.name);
    for (const name of Object.keys(variables)) delete here.env[name];
    Object.assign(here.env, offline);
  });
}

/** Both versions keep the package in their cache. Version 1 has no command for this, so its user edits the file. */
async function removePackage(here) {
  if (here.id === "opencode2") return await manage(here, "plugin", "remove", PACKAGE.name);
  const path = "~/.config/opencode/opencode.json";
  const configuration = parseJsonc(here.read(path));
  assert.deepEqual(configuration.plugin, [PACKAGE.name]);
  here.write({ [path]: { ...configuration, plugin: [] } });
}

itOn(OPENCODES, "an npm plugin is the same in slash until it is removed", {
  ...LAST_PLUGIN,
  "~/.config/opencode/opencode.json": {},
}, async (here) => {
  const assertGained = await watchMenus(here);

  await installPackage(here);
  await assertGained(["greet"]);
  await assertSameText(here, "/greet Ada", "Hello, Ada.");

  await removePackage(here);
  await assertGained([]);
  here.slash("greet").fails(2, /greet/);
});

// OpenCode has no command that installs or disables a skill. Its user puts the folder in place.
const SKILL_FOLDER = "~/.config/opencode/skills/code/tidy";
const SKILL = { [`${SKILL_FOLDER}/SKILL.md`]: skill("tidy", "Sort the imports.") };

function assertSameSkill(here, sent) {
  const folder = here.at(SKILL_FOLDER);
  const match = /^(?:<skill_content name="tidy">\n# Skill: tidy\n)?([^]*)^Base directory for this skill: (.*)/m.exec(
    sent,
  );
  assert.deepEqual([match?.[1].trim(), match?.[2]], ["Sort the imports.", folder], sent);
  assert.equal(promptOf(here, "/tidy"), skillPrompt(folder, "Sort the imports."));
}

itOn(["opencode1"], "a nested skill is the same in slash", LAST_PLUGIN, async (here) => {
  const assertGained = await watchMenus(here);
  here.write(SKILL);
  await assertGained(["tidy"]);
  assertSameSkill(here, (await typeInto(here, "/tidy")).prompt);
});

itOn(["opencode2"], "a nested skill is the same in slash", SKILL, async (here) => {
  await inInterface(here, async (terminal, pick) => {
    await pick("@ti", /@tidy +The tidy skill/);
    await pick("now", /@tidy now/);
    await until(() => here.received.length > 0, terminal.screen);
  });
  assert.deepEqual(listedBy(here).map(({ name }) => name), ["tidy"]);
  assertSameSkill(here, here.received[0].prompt);
});
