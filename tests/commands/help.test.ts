import { it } from "node:test";
import { project } from "../support/project.ts";

it("help explains a rule, a host's own too, and Tab completes its name", () => {
  const here = project();
  here.slash("help", "position-gap").prints(/^position-gap \(warning\)\n\nFinds [^]*Faulty:[^]*\$3[^]*Fixed:[^]*\$2/);
  here.slash("help", "no-subscriber").prints(/forge\.yaml/);
  here.slash("help", "position-gpa").fails(2, /did you mean position-gap/);
  here.slash("completions", "fish", "help", "no-sub").prints(/^no-subscriber\t/);
});
