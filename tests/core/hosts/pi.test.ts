import assert from "node:assert/strict";
import { it } from "node:test";
import { namedArguments, withNamedValues } from "../../../core/agents/mcp_named_arguments.ts";
import { readCatalog } from "../../../core/catalog/catalog.ts";
import { findCommand, splitTypedLine } from "../../../core/catalog/find_command.ts";
import { findEntry } from "../../../core/catalog/find_entry.ts";
import { rowsOf } from "../../../core/catalog/rows.ts";
import { checkAll } from "../../../core/check/check_path.ts";
import { asJson } from "../../../core/cli/print/check/findings.ts";
import { convertCommand } from "../../../core/convert/draft/convert_command.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { packageSource } from "../../../core/hosts/pi/package_source.ts";
import { describeArguments } from "../../../core/model/signature.ts";
import { GO, inMemory, native, WORKSPACE } from "../../support/in_memory.ts";
import { PI_MENU, PI_PROJECT, PI_TEMPLATES, skill } from "../../support/pi_samples.ts";

async function open(files) {
  const { answer } = inMemory(files);
  const { entry } = await answer(findEntry("go", HOSTS, WORKSPACE));
  return { answer, entry, hint: entry.definition.hint, template: (await answer(entry.definition.open())).template };
}

async function menuOf(files, options) {
  const { answer, warnings } = inMemory(files, options);
  const rows = await answer(rowsOf(await answer(readCatalog(HOSTS, WORKSPACE)), [], HOSTS, WORKSPACE));
  return {
    names: rows.filter(({ status, seenBy }) => !status && seenBy.includes("pi")).map(({ name }) => name),
    warnings,
  };
}

it("pi's placeholders are filled", async () => {
  for (const [template, typed, prompt] of PI_TEMPLATES) {
    assert.equal(await inMemory(GO.pi(template)).expand(typed), prompt, template);
  }
});

it("a usage line shows defaults and slices, and an argument with a default is not required", async () => {
  const usageOf = async (text) => describeArguments((await open(GO.pi(text))).template, null);
  assert.equal(await usageOf("$1 ${2:-main} ${@:3}"), "[arg1] [arg2=main] [arg3...]");
  assert.equal(await usageOf("${@:2:2}"), "[arg1] [arg2] [arg3]");
  const { expand } = inMemory(GO.pi("---\nargument-hint: <from> <to>\n---\n$1 to ${2:-main}"));
  assert.equal(await expand("a"), "a to main");
  await assert.rejects(expand(""), /no value for <from>;/);
});

it("an MCP client is told of a default, and the field of a slice gives several words", async () => {
  const command = await open(GO.pi("---\nargument-hint: <base> <files>\n---\n${1:-main}: ${@:2}"));
  assert.deepEqual(namedArguments(command), [
    { name: "base", required: false, description: "Default: main" },
    { name: "files", required: false },
  ]);
  assert.deepEqual(withNamedValues({ typed: "", words: [] }, { files: "a b" }, command).words, ["", "a", "b"]);
});

it("a copy spells a default or a slice exactly, or reports the loss", async () => {
  const rows = [
    ["pi", "${1:-a} ${@:-b} ${@:2:3}", "pi", "${1:-a} ${@:-b} ${@:2:3}"],
    ["pi", "All $@, ${@:1}", "gemini", "All {{args}}, {{args}}"],
    ["pi", "$1 and ${@:2}", "opencode", "$1 and $2"],
    ["pi", "${1:-} and ${@:2:1}", "claude", "$0 and $1"],
    ["opencode", "$1 and $2", "pi", "$1 and ${@:2}"],
    ["claude", "Only $ARGUMENTS[4]", "pi", "Only ${@:5:1}"],
    ["pi", "Into ${1:-main}", "opencode", "Into $1 (if none is given: main)", /no defaults/],
    ["pi", "On ${@:-all}", "claude", "On $ARGUMENTS (if none is given: all)", /no defaults/],
    ["pi", "$1 and ${@:2}", "claude", "$ARGUMENTS[0] and <the arguments from number 2 to the last>", /no slices/],
    ["pi", "$2 in ${@:2}", "letta", "$2 in <the arguments from number 2 to the last>", /no slices/],
    ["pi", "${@:1:2}", "opencode", "<the arguments from number 1 to 2>", /no slices/],
    ["claude", 'Write "$@"', "pi", 'Write "$ @"', /pi takes \$@ here for an argument/],
  ];
  for (const [from, text, id, expected, loss = /^$/] of rows) {
    const { answer, entry } = await open(GO[from](text));
    const into = HOSTS.find((host) => host.id === id);
    const copy = await answer(convertCommand(entry, { into, hosts: HOSTS }, native("/p"), WORKSPACE));
    assert.ok(copy.text.includes(expected), copy.text);
    assert.match(copy.losses.join(), loss, text);
  }
});

it("what pi's folders, settings and packages offer is listed, and nothing else", async () => {
  const files = Object.entries(PI_PROJECT).map(([path, content]) => [path.replace("~", "/home"), content]);
  assert.deepEqual(await menuOf(Object.fromEntries(files)), {
    names: PI_MENU.map((name) => name.replace("skill:", "")).sort(),
    warnings: [],
  });
});

it("a skill answers to skill:NAME, also beside a prompt of its name", async () => {
  const files = { ...GO.pi("Prompt"), ".pi/skills/go/SKILL.md": "---\ndescription: A\n---\nSkill" };
  const { expand, answer } = inMemory(files);
  assert.deepEqual((await menuOf(files)).names, ["go", "skill:go"]);
  assert.deepEqual((await answer(checkAll(HOSTS, WORKSPACE))).findings, []);
  assert.equal(await expand(), "Prompt");
  assert.match(await expand([], { name: "skill:go" }), /Skill$/);
});

it("check takes defaults and slices for placeholders, and points out what pi alone would fill", async () => {
  const rulesIn = async (text) =>
    (await inMemory(GO.pi(text)).answer(checkAll(HOSTS, WORKSPACE))).findings.map((finding) => asJson(finding).rule);
  assert.deepEqual(await rulesIn("${ARGUMENTS:-a $1}"), []);
  assert.deepEqual(await rulesIn("${@:1:2} then $3"), []);
  assert.deepEqual(await rulesIn("${1:-a} then ${3:-b}"), ["position-gap"]);
  assert.deepEqual(await rulesIn("Under $5.00"), ["host-fills-text"]);
});

it("a shared skill answers to skill:NAME, and a prompt does not", async () => {
  const { answer } = inMemory({ ...GO.pi("Prompt"), ...GO.skills(skill("go")), ".pi/prompts/other.md": "Prompt" });
  const find = (line) => answer(findCommand(splitTypedLine(line), HOSTS, WORKSPACE));
  assert.equal((await find("/skill:go now")).entry.source, ".agents/skills/go/SKILL.md");
  assert.equal((await find("/skill:other")).kind, "not found");
});

it("a missing package gives a warning, unless pi has yet to fetch it for the project", async () => {
  const { warnings } = await menuOf({
    ".pi/settings.json": { packages: ["npm:fresh", "../moved"] },
    "/home/.pi/agent/settings.json": { packages: ["npm:gone"] },
  });
  assert.deepEqual(warnings.map((warning) => /folder of (\w+)/.exec(warning)[1]), ["moved", "gone"]);
});

it("the settings of an untrusted project lead to nothing private", async () => {
  const files = {
    ".pi/settings.json": { prompts: ["~/notes", "../.hidden", "../docs"], packages: ["~/kit", "../kit"] },
    ".git/HEAD": "",
    ".gitignore": "ignored*",
    "/home/notes/outside.md": "Text",
    "/home/kit/prompts/outside-kit.md": "Text",
    ".hidden/hidden.md": "Text",
    "docs/ignored.md": "Text",
    "docs/open.md": "Text",
    "kit/package.json": { pi: { prompts: [".own/hidden-kit.md", "ignored-kit.md"] } },
    "kit/.own/hidden-kit.md": "Text",
    "kit/ignored-kit.md": "Text",
  };
  const { names, warnings } = await menuOf(files, { trusted: false });
  assert.deepEqual([names, warnings.length], [["open"], 6]);
  assert.equal((await menuOf(files)).names.length, 7);
});

it("nothing in a package leads out of it", async () => {
  const { names, warnings } = await menuOf({
    "/home/.pi/agent/settings.json": { packages: ["~/kit"] },
    "/home/kit/package.json": { pi: { prompts: ["../notes"], skills: ["skills"] } },
    "/home/kit/skills/a/SKILL.md": { link: "/home/notes/a.md" },
    "/home/notes/a.md": skill("a"),
  });
  assert.deepEqual([names, warnings.length], [[], 2]);
});

it("a package's source gives its folder", () => {
  const rows = [
    ["npm:kit", "/pi/npm/node_modules/kit"],
    ["npm:@acme/kit@^1.0", "/pi/npm/node_modules/@acme/kit"],
    ["git:example.com/acme/kit@feature/x", "/pi/git/example.com/acme/kit"],
    ["git:git@example.com:acme/kit.git", "/pi/git/example.com/acme/kit"],
    ["https://example.com/acme/kit/", "/pi/git/example.com/acme/kit"],
    ["ssh://git@example.com:22/acme/kit#v1", "/pi/git/example.com/acme/kit"],
    ["~/kit", "/home/kit"],
  ];
  for (const [source, path] of rows) {
    assert.equal(packageSource(source, { folder: native("/pi"), home: native("/home") }).path, native(path));
  }
});

const findingsIn = async (text) =>
  (await inMemory(GO.pi(text)).answer(checkAll(HOSTS, WORKSPACE))).findings.map(asJson);
const fenced = (code) => "\n```sh\n" + code + "\n```";

it("a shell spelling that is only in fenced code is text, and check says that pi fills it", async () => {
  for (const code of ['exec tool "$@"', "git diff ${1:-main}", "ls ${@:-.}", "ls ${@:2}", "ls ${@:2:1}"]) {
    const text = "Do $ARGUMENTS" + fenced(code);
    assert.equal(await inMemory(GO.pi(text)).expand("a b"), "Do a b" + fenced(code));
    assert.deepEqual((await findingsIn(text)).map(({ rule }) => rule), ["host-fills-text"]);
  }
});

it("fenced code is filled with ARGUMENTS, and with what the prose uses too", async () => {
  const rows = [
    ["Do", "$ARGUMENTS ${ARGUMENTS:-x}", "a", "Do", "a a"],
    ["Do $@", "ls $@", "a", "Do a", "ls a"],
    ["Do $@.", "ls $@", "", "Do .", "ls $@"],
    ["Do $1", "${1:-x} ${2:-y}", "a", "Do a", "a ${2:-y}"],
    ["Do ${1:-x}", "${1:-y}", "", "Do x", "y"],
  ];
  for (const [prose, code, typed, filledProse, filledCode] of rows) {
    assert.equal(await inMemory(GO.pi(prose + fenced(code))).expand(typed), filledProse + fenced(filledCode));
  }
});

it("a gap before a slice is reported, with no word of prices", async () => {
  for (const text of ["Task: ${@:2}", "Task: ${@:2:1}", "$1 ${@:3:2}"]) {
    const findings = await findingsIn(text);
    assert.deepEqual(findings.map(({ rule }) => rule), ["position-gap"]);
    assert.doesNotMatch(JSON.stringify(findings), /price/);
  }
  assert.deepEqual(await findingsIn("$1 ${@:2:2} ${@:4}"), []);
});
