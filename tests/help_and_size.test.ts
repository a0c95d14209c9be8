import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "./support/project.ts";

it("help explains a rule, a host's own too, and Tab completes its name", () => {
  const here = project();
  here.slash("help", "position-gap").prints(/^position-gap \(warning\)\n\nFinds [^]*Faulty:[^]*\$3[^]*Fixed:[^]*\$2/);
  here.slash("help", "no-subscriber").prints(/forge\.yaml/);
  here.slash("help", "position-gpa").fails(2, /did you mean position-gap/);
  here.slash("completions", "fish", "help", "no-sub").prints(/^no-subscriber\t/);
});

it("show gives a prompt's size, and says that its tokens are an estimate", () => {
  const here = project({ "/go": "Café $ARGUMENTS", "/run": "Go !`ls`" });
  here.slash("show", "go", "now").prints(/^size +9 bytes, an estimated 3 tokens$/m);
  here.slash("show", "run").prints(/^size +2 bytes, an estimated 1 token, plus what a run adds$/m);
  assert.deepEqual(here.slash("show", "go", "--json").json().size, { bytes: 5, estimatedTokens: 2, isComplete: true });
});
