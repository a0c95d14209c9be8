import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { PathTaken } from "../../../adapters/fs/write_file.ts";
import { addSkillFolder, refreshSkillFolder } from "../../../adapters/fs/write_folder.ts";
import { link, project, script } from "../../support/project.ts";
import { WITH_FIFOS, WITH_MODES } from "../../support/system.ts";

const skill = (name, body = "Go.") => `---\nname: ${name}\ndescription: Does it\n---\n${body}\n`;
const ORIGINAL = ".claude/skills/pdf";
const COPY = ".codex/skills/pdf";
const PDF = { [`${ORIGINAL}/SKILL.md`]: skill("pdf") };
const CHANGED = { [`${ORIGINAL}/SKILL.md`]: skill("pdf", "Changed.") };

const convert = (here, ...more) => here.slash("convert", "--into", "codex", ...more);
const namesIn = (here, folder) => fs.readdirSync(here.at(folder)).sort();
const modeOf = (here, path) => fs.statSync(here.at(path)).mode & 0o777;

for (
  const [where, folder, more] of [
    ["git ignores the whole skill", ORIGINAL, { ".gitignore": ".claude/\n*.pem" }],
    ["git fails", ORIGINAL, { ".gitignore": `/${ORIGINAL}/key.pem`, "bin/git": script("exit 128") }],
    ["the skill is outside the project", "../pdf", { "../pdf/.gitignore": "*.pem\n.gitignore" }],
  ]
) {
  it(`secrets stay behind where ${where}`, () => {
    const here = project({ ...more, [`${folder}/SKILL.md`]: skill("pdf"), [`${folder}/key`]: link("key.pem") });
    for (const name of [".env", ".env.example", "key.pem"]) here.write({ [`${folder}/${name}`]: "x" });
    convert(here, `./${folder}`).prints(/^write/).says(/goes without .* such as .env, .*key.pem/);
    assert.deepEqual(namesIn(here, COPY), [".env.example", "SKILL.md"]);
    convert(here, `./${folder}`, "--check").prints("");
  });
}

it("git's own rules decide where it can tell", () => {
  const here = project({
    ...PDF,
    [`${ORIGINAL}/key`]: "x",
    [`${ORIGINAL}/.git/config`]: "x",
    ".git/info/exclude": "key",
  });
  convert(here).says(/such as key/);
  assert.deepEqual(namesIn(here, COPY), ["SKILL.md"]);
});

it("--force keeps the private files in a copy, and the modes of folders", () => {
  const here = project({ ...PDF, [`${ORIGINAL}/data/a.log`]: "x", ".gitignore": ".codex/**/*.log" });
  fs.chmodSync(here.at(`${ORIGINAL}/data`), 0o700);
  convert(here).prints(/^write/);
  const own = [".env", ".git/config", "data/b.log", "runs/c.log"];
  for (const name of own) here.write({ [`${COPY}/${name}`]: "mine" });
  fs.chmodSync(here.at(COPY), 0o700);
  convert(here, "--check").prints("");
  convert(here.write(CHANGED), "--force").prints(/^replace/);
  for (const name of own) assert.equal(here.read(`${COPY}/${name}`), "mine");
  if (!WITH_MODES.skip) assert.deepEqual([modeOf(here, COPY), modeOf(here, `${COPY}/data`)], [0o700, 0o700]);
});

it("a replacement that fails half way leaves the old folder as it was", () => {
  const here = project({ [`${COPY}/SKILL.md`]: "Old", [`${COPY}/data/.env`]: "mine" });
  const fresh = { path: here.at(`${COPY}/SKILL.md`), text: "New", items: [{ kind: "text", name: "data", text: "x" }] };
  assert.throws(() => refreshSkillFolder(fresh, ["SKILL.md"]), PathTaken);
  assert.deepEqual(namesIn(here, ".codex/skills"), ["pdf"]);
  assert.deepEqual([here.read(`${COPY}/SKILL.md`), here.read(`${COPY}/data/.env`)], ["Old", "mine"]);
});

it("a folder that is in the way is no copy, and a link there is not followed", () => {
  const here = project({ ...PDF, "mine/.env": "mine", [COPY]: link("../../mine") });
  convert(here).fails(1, /is not a copy/);
  convert(here, "--force", "pdf").prints(/^replace/);
  assert.deepEqual([namesIn(here, "mine"), namesIn(here, COPY)], [[".env"], ["SKILL.md"]]);
});

it("a skill is not copied into its own folder", () => {
  const here = project({ "SKILL.md": skill("project") });
  convert(here, "./SKILL.md").fails(1, /would lie in the skill's own folder/);
});

it("--check sees each way in which the folder of a copy can differ", () => {
  const here = project({ ...PDF, [`${ORIGINAL}/a`]: "x", [`${ORIGINAL}/b`]: "x", [`${ORIGINAL}/c`]: link("a") });
  for (
    const [gone, added] of [["b", { bb: "x" }], ["c", { c: link("b") }], ["c", { c: "x" }], ["c", { c: link("~") }]]
  ) {
    convert(here, "--force").prints(/^(write|replace)/);
    fs.unlinkSync(here.at(`${COPY}/${gone}`));
    for (const [name, content] of Object.entries(added)) here.write({ [`${COPY}/${name}`]: content });
    assert.match(convert(here, "--check").stdout, /has drifted/);
  }
});

it("a folder past the limit is refused, and a pipe in one is a loss", WITH_FIFOS, () => {
  const here = project(PDF);
  here.shell(`mkfifo ${ORIGINAL}/pipe`);
  convert(here).fails(1, /pipe is no file/);
  here.shell(`cd ${ORIGINAL} && seq 10001 | xargs touch`);
  convert(here).fails(1, /over the limit of 10000 files/);
});

it("a command that becomes a skill takes none of its neighbours along", () => {
  const here = project({ "kit/go.md": "Go", "kit/other": "x" });
  convert(here, "./kit/go.md").prints(/^write/);
  assert.deepEqual(namesIn(here, ".codex/skills/go"), ["SKILL.md"]);
});

it("a link that leads nowhere is a loss, and one to its own folder is kept", () => {
  const here = project({ ...PDF, [`${ORIGINAL}/dead`]: link("gone"), [`${ORIGINAL}/self`]: link(".") });
  convert(here).fails(1, /dead is a link/);
  convert(here, "--lossy").prints(/^write/);
  assert.equal(fs.readlinkSync(here.at(`${COPY}/self`)), ".");
});

it("a pipe in the place of a copy is not read", WITH_FIFOS, () => {
  const here = project(PDF);
  here.shell(`mkdir -p ${COPY} && mkfifo ${COPY}/SKILL.md`);
  // If slash opened the pipe, this writer would make it look like a copy.
  const writer = `echo '# Generated by slash convert' > ${COPY}/SKILL.md`;
  here.shell(`(${writer}) >/dev/null 2>&1 & slash convert --into codex; status=$?; kill $!; exit $status`).fails(
    1,
    /is not a copy/,
  );
});

it("a folder that appears after the plan was made is left as it is", () => {
  const here = project({ [`${COPY}/notes`]: "mine" });
  assert.throws(() => addSkillFolder({ path: here.at(`${COPY}/SKILL.md`), text: "Go", items: [] }), PathTaken);
  assert.deepEqual([namesIn(here, ".codex/skills"), namesIn(here, COPY)], [["pdf"], ["notes"]]);
});
