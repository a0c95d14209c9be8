import assert from "node:assert/strict";
import { skill } from "../support/installed.ts";
import { typeInto } from "./type_into.ts";
import { itOn } from "./with_agent.ts";

/** A file in each folder for every name up to its own, so that each name shows which of its folders is the strongest. */
function ladder(folders, fileFor) {
  const files = folders.flatMap((folder, rank) => folders.slice(0, rank + 1).map((_, index) => fileFor(folder, index)));
  return Object.fromEntries(files);
}

const WORKFLOW_FOLDERS = [
  ".cline/workflows",
  "~/.cline/workflows",
  "~/Documents/Cline/Workflows",
  ".clinerules/workflows",
];
const SKILL_FOLDERS = ["~/.cline/skills", ".cline/skills", ".clinerules/skills"];

itOn(["cline"], "its menu is slash's list, and each name leads to the same file", {
  ...ladder(WORKFLOW_FOLDERS, (folder, index) => [`${folder}/flow${index}.md`, "Go"]),
  ...ladder(SKILL_FOLDERS, (folder, index) => [`${folder}/skill${index}/SKILL.md`, skill(`skill${index}`, folder)]),
  ".cline/workflows/long.markdown": "Go",
  ".cline/workflows/plain.txt": "Go",
  ".cline/workflows/file.md": "---\nname: named\n---\nGo",
  ".cline/workflows/off.md": "---\ndisabled: true\n---\nGo",
  ".cline/workflows/not-on.md": "---\nenabled: false\n---\nGo",
  ".cline/workflows/sub/deep.md": "Go",
  ".cline/skills/asleep/SKILL.md": skill("asleep", "Go", "disabled: true\n"),
  ".cline/skills/group/deep/SKILL.md": skill("deep"),
  ".agents/skills/shared/SKILL.md": skill("shared"),
  "~/.agents/skills/own/SKILL.md": skill("own"),
  ".claude/skills/borrowed/SKILL.md": skill("borrowed"),
  "~/.claude/skills/foreign/SKILL.md": skill("foreign"),
}, async (here) => {
  const agent = [];
  for (const kind of ["workflows", "skills"]) {
    const { stdout } = await here.attempt("cline", "config", kind, "--json");
    agent.push(...JSON.parse(stdout).map(({ name, path }) => `${name} ${path}`));
  }
  const rows = here.slash("list", "--json").json().filter(({ seenBy }) => seenBy.includes("cline"));
  assert.deepEqual(agent.sort(), rows.map(({ name, source }) => `${name} ${here.at(source)}`).sort());
});

itOn(["cline"], "its workflows give the same text in slash, but for the listed departures", {
  ".clinerules/workflows/My Flow (old).md": "---\ndescription: Ships\n---\n\nKeep $1, {{args}}, !`x` and @someone\n",
  ".clinerules/workflows/read.md": "Read @./note.txt for $ARGUMENTS and @other.txt",
  "other.txt": "Another",
  "note.txt": "A note",
}, async (here) => {
  const kept = "Keep $1, {{args}}, !`x` and @someone";
  here.slash("/my-flow-old on Friday").prints(`${kept}\n\non Friday`);
  assert.equal(typedPart(await typeInto(here, "/my-flow-old on Friday")), `${kept} on Friday`);
  here.slash("/read me").prints(/^Read <file path=".*note.txt">\nA note\n<\/file> for me and @other.txt$/m);
  const sent = await typeInto(here, "/read me");
  assert.match(sent.prompt, /Read \[file: note.txt\] for \$ARGUMENTS and @other.txt me/);
  for (const text of ["A note", "Another"]) assert.ok(sent.conversation.includes(`.txt">\n${text}`), sent.conversation);
});

/** Cline wraps what was typed in an element. */
function typedPart({ prompt }) {
  return /<user_input[^>]*>([^]*)<\/user_input>/.exec(prompt)?.[1] ?? prompt;
}

itOn(["cline"], "it runs what convert wrote", {
  "/follow": "---\ndescription: 'Rules: all'\n---\nFollow @note.txt closely",
  "/move": "From $1 to $2",
  ".gemini/skills/tidy/SKILL.md": skill("tidy", "Sort the imports."),
  "note.txt": "A note",
}, async (here) => {
  here.slash("convert", "--into", "cline", "--live").prints(/^write/);
  assert.match((await typeInto(here, "/follow now")).conversation, /Follow \[file: note.txt\] closely now[^]*A note/);
  here.callTool("skills", { skill: "tidy" });
  here.callTool("skills", { skill: "move" });
  here.callTool("run_commands", ({ body }) => (
    { commands: [body.match(/slash run .*? WORDS'/)[0].replace("WORDS", "here there")] }
  ));
  here.callTool("submit_and_exit", { summary: "All the work is done.", verified: true });
  await here.attempt("cline", "/move here there");
  assert.match(here.received.at(-1).body, /Sort the imports[^]*From here to there/);
});
