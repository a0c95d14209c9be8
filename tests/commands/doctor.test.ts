import assert from "node:assert/strict";
import { it } from "node:test";
import { claudePlugins, skill } from "../support/installed.ts";
import { project, script } from "../support/project.ts";
import { WITH_ANY_NAME } from "../support/system.ts";

const reportOf = (here, host) => here.slash("--doctor", "--json", "--from", host).json().agents[0];
const kindsOf = ({ problems }) => problems.map(({ kind, names }) => `${kind} ${names}`.trim());
const described = (name, length) => `---\nname: ${name}\ndescription: ${"x".repeat(length)}\n---\nGo`;

function manySkills(folder, count, length) {
  const names = Array.from({ length: count }, (_, index) => `s${index + 10}`);
  return Object.fromEntries(names.map((name) => [`${folder}/${name}/SKILL.md`, described(name, length)]));
}

it("an agent is present by its program or by its folder, and nothing is run", () => {
  const here = project({
    "bin/gemini": script("touch ran"),
    "~/.codex/config.toml": "",
    "~/.config/other/file": "",
    "~/.agents/skills/tidy/SKILL.md": skill("tidy"),
    ".gemini/commands/go.toml": 'prompt = "!{touch ran}"',
    ".opencode/plugins/go.js": 'Deno.writeTextFileSync("ran", ""); export default () => ({});',
  });
  // The machine's own agents must not count.
  here.env.PATH = here.at("bin");
  const { agents } = here.slash("--doctor", "--json").json();
  const counts = agents.map(({ host, commands, skills, undescribed }) => [host, commands, skills, undescribed]);
  assert.deepEqual(counts, [["gemini", 1, 1, []], ["codex", 0, 1, ["tidy"]]]);
  assert.equal(here.exists("ran"), false);
});

it("Claude Code describes used skills first, passes over those that do not fit, and the fix mends that", () => {
  const here = project({
    "~/.claude/settings.json": { model: "claude-haiku-4-5", skillOverrides: { quiet: "name-only" } },
    "~/.claude.json": { skillUsage: { used: { usageCount: 2 } } },
    "~/.claude/skills/big/SKILL.md": described("big", 1000),
    "~/.claude/skills/quiet/SKILL.md": skill("quiet"),
    "~/.claude/skills/small/SKILL.md": skill("small"),
    "~/.claude/skills/used/SKILL.md": described("used", 1000),
  });
  const report = reportOf(here, "claude");
  assert.deepEqual([report.undescribed, kindsOf(report)], [["big", "quiet"], ["undescribed big"]]);
  const [setting] = report.problems[0].fix.match(/"skillListingBudgetFraction": [\d.]+/);
  here.write({ ".claude/settings.local.json": `{${setting}}` });
  assert.deepEqual(reportOf(here, "claude").problems, []);
});

it("Copilot describes none after the first that does not fit, and the fix mends that", () => {
  const here = project({ ...manySkills(".github/skills", 15, 1000), ".github/skills/z/SKILL.md": skill("z") });
  const { undescribed, problems } = reportOf(here, "copilot");
  assert.deepEqual(undescribed, ["s23", "s24", "z"]);
  const [variable] = problems[0].fix.match(/SKILL_CHAR_BUDGET=\d+/);
  here.shell(`${variable} slash --doctor --from copilot`).prints(/No problems found/);
});

it("it names a skill that is sent twice, and what each plugin costs", () => {
  const here = project({ "~/.claude/skills/tidy/SKILL.md": skill("tidy") });
  const kit = { files: { "skills/tidy/SKILL.md": skill("tidy"), "skills/big/SKILL.md": described("big", 900) } };
  const other = { files: { "skills/tidy/SKILL.md": described("tidy", 20) } };
  const files = Object.entries(claudePlugins({ other, kit }, { home: here.home }));
  here.write(Object.fromEntries(files.map(([path, content]) => [path.replace(here.home, "~"), content])));
  const report = reportOf(here, "claude");
  assert.deepEqual(report.problems.map(({ message }) => message), [
    "tidy is sent twice, as kit:tidy and as ~/.claude/skills/tidy/SKILL.md",
  ]);
  assert.deepEqual(report.plugins.map(({ name, listed }) => [name, listed]), [["kit", 2], ["other", 1]]);
});

it("each agent has its own problems with the same files, worst first", () => {
  const here = project({
    ".agents/skills/mine/SKILL.md": skill("mine", "Go", "disable-model-invocation: true\n"),
    ".agents/skills/bare/SKILL.md": "---\nname: bare\n---\nGo",
    ".agents/skills/colon/SKILL.md": "---\nname: colon\ndescription: Fix: it\n---\nGo",
    ".agents/skills/group/deep/SKILL.md": skill("deep"),
    ".agents/skills/long/SKILL.md": described("long", 1025),
    ".agents/skills/twin/SKILL.md": skill("twin"),
    "~/.agents/skills/twin/SKILL.md": skill("twin", "Another"),
    ".agents/skills/copy/SKILL.md": skill("copy"),
    "~/.agents/skills/copy/SKILL.md": skill("copy"),
    "~/.codex/prompts/old.md": "Go",
  });
  const expected = {
    gemini: ["not-loaded bare", "not-loaded", "user-only mine", "hidden twin"],
    pi: ["not-loaded bare", "not-loaded colon", "hidden twin"],
    opencode: ["undescribed bare", "user-only mine", "hidden twin"],
    copilot: ["not-loaded long", "hidden twin"],
  };
  for (const [host, kinds] of Object.entries(expected)) assert.deepEqual(kindsOf(reportOf(here, host)), kinds, host);
  assert.deepEqual(kindsOf(reportOf(here, "codex")).slice(1), [
    "not-loaded old",
    "not-loaded bare",
    "user-only mine",
    "sent-twice copy",
    "sent-twice twin",
  ]);
});

it("it names a command in a format that its agent does not read", () => {
  project({ "~/.gemini/commands/review.md": "Review {{args}}." }).slash("--doctor", "--from", "gemini")
    .prints(/^! ~\/.gemini\/commands\/review.md is not loaded: [^]*→ save it as a .toml file/m);
});

it("the report fits one screen, and counts the problems that it leaves out", () => {
  const folders = [".claude", ".codex", ".copilot", ".gemini", ".qwen", ".pi/agent", ".config/opencode"];
  const { stdout } = project({
    ...Object.fromEntries(folders.map((folder) => [`~/${folder}/empty`, ""])),
    ...manySkills("~/.agents/skills", 60, 900),
  }).slash("--doctor").prints(/^Copilot +0 +60 +15 +~[\d,]+ +█{12} \d{3}%$[^]*estimates[^]*\d more problems/m);
  const lines = stdout.trimEnd().split("\n");
  assert.ok(lines.length < 24 && lines.every((line) => line.length <= 80), stdout);
});

it("one agent in full names the version of its rule, and users' text cannot steer the terminal", WITH_ANY_NAME, () => {
  const { stdout } = project({
    ".agents/skills/a\x1b[2J/SKILL.md":
      '---\nname: "b\\e[2J"\ndescription: "c\\e[2J"\ndisable-model-invocation: true\n---\nGo',
  }).slash("--doctor", "--from", "codex").prints(/As seen on Codex 0\.177\.4[^]*b\\u001b\[2J is meant for you/);
  assert.equal(stdout.includes("\x1b"), false);
});

it("an agent whose list is not known gets counts and no estimate", () => {
  const { skills, estimatedTokens } = reportOf(project({ ".cursor/skills/tidy/SKILL.md": skill("tidy") }), "cursor");
  assert.deepEqual([skills, estimatedTokens], [1, null]);
});

it("a bare doctor points to the option, unless it is a command", () => {
  const here = project();
  here.slash("doctor").fails(2, /slash --doctor/);
  here.write({ "/doctor": "Mine" }).slash("doctor").prints("Mine");
  here.slash("--doctor", "doctor").fails(2, /takes no verb or name/);
  here.slash("--doctor", "--from", "skills").fails(2, /not an agent/);
});
