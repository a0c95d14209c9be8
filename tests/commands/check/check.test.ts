import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "../../support/project.ts";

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
