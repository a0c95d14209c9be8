import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "../support/project.ts";

it("show explains a command and runs nothing", () => {
  const here = project({
    "/go": "---\nagent: explore\n---\n!`touch ran` @a.txt @src/$1",
    "a.txt": "",
    ".cursor/commands/go.md": "Go",
  }, { trusted: false });
  here.slash("show", "go").prints(
    /shadows +\.cursor\/commands\/go.md\nusage +slash \/go <file>\nrequires +file\n[^]*subtask +yes \(the agent "explore" \(built in\) is a subagent\)/,
  );
  const { runs, reads, needsTrust } = here.slash("show", "go", "--json").json();
  assert.deepEqual([runs, reads, needsTrust, here.exists("ran")], [["touch ran"], ["a.txt", "@src/$1"], true, false]);
  here.slash("show", "init").prints(/slash itself/);
  here.slash("show", "og").fails(2, /did you mean go/);
});

it("show gives a prompt's size, and says that its tokens are an estimate", () => {
  const here = project({ "/go": "Café $ARGUMENTS", "/run": "Go !`ls`" });
  here.slash("show", "go", "now").prints(/^size +9 bytes, an estimated 2 tokens$/m);
  here.slash("show", "run").prints(/^size +2 bytes, an estimated 1 token, plus what a run adds$/m);
  assert.deepEqual(here.slash("show", "go", "--json").json().size, { bytes: 5, estimatedTokens: 1, isComplete: true });
});
