import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "./support/project.ts";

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

it("check gives each finding with its line, a caret, the rule and the fix", () => {
  const here = project({ "/go": "Go\nSee @gone.md !`touch ran`" });
  here.slash("check").prints(
    /^\.opencode\/commands\/go.md:2:5: warning: .* \[missing-reference\]\n 2 \| See @gone.md.*\n {3}\| {5}\^{8}\n {2}fix: /,
  );
  here.slash("check", "--format", "github").prints(
    /^::warning file=.opencode\/commands\/go.md,line=2,col=5,title=missing-reference::/,
  );
  assert.deepEqual([here.slash("check", "--strict").status, here.exists("ran")], [1, false]);
});

it("check exits 1 on an error, and looks only at the paths that it is given", () => {
  const here = project({ "/fine": "Go", "pkg/a/.gemini/commands/bad.toml": "prompt = ", "draft.md": "$1 $3" });
  here.slash("check", ".opencode").prints("");
  const { status, json } = here.slash("check", "--json", ".", "draft.md");
  assert.deepEqual([status, json().map(({ file, rule }) => `${file} ${rule}`)], [1, [
    "draft.md position-gap",
    "pkg/a/.gemini/commands/bad.toml unreadable",
  ]]);
  here.slash("check", "gone").fails(2, /no file or folder/);
});
