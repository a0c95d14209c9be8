import assert from "node:assert/strict";
import { it } from "node:test";
import { OPTION_NAMES } from "../../core/cli/parse/options.ts";
import { programPage, verbPage } from "../../core/cli/print/help.ts";
import { VERB_NAMES } from "../../core/model/verb_names.ts";
import { project } from "../support/project.ts";

it("help explains a rule, a host's own too, and Tab completes its name", () => {
  const here = project();
  here.slash("help", "position-gap").prints(/^position-gap \(warning\)\n\nFinds [^]*Faulty:[^]*\$3[^]*Fixed:[^]*\$2/);
  here.slash("help", "no-subscriber").prints(/forge\.yaml/);
  here.slash("help", "position-gpa").fails(2, /did you mean position-gap/);
  here.slash("completions", "fish", "help", "no-sub").prints(/^no-subscriber\t/);
});

const optionsIn = (text) => Array.from(text.matchAll(/^(?: {2}(?:-\w, )?)?(--[\w-]+)/gm), ([, option]) => option);

it("a verb's help and Tab offer the same options: those that have an effect on it", () => {
  const here = project();
  const offered = Object.fromEntries(VERB_NAMES.map((verb) => [verb, optionsIn(here.slash("help", verb).stdout)]));
  for (const verb of VERB_NAMES) {
    assert.deepEqual(
      optionsIn(here.slash("completions", "fish", "--", verb, "--").stdout).sort(),
      offered[verb].sort(),
    );
  }
  const verbsWith = (option) => VERB_NAMES.filter((verb) => offered[verb].includes(option)).sort();
  assert.deepEqual(verbsWith("--to"), ["chat", "run"]);
  assert.deepEqual(verbsWith("--jobs"), ["chat", "mcp", "run"]);
  assert.deepEqual(verbsWith("--dry-run"), ["check", "convert", "mcp", "new", "run", "tool", "trust"]);
  assert.deepEqual(verbsWith("--doctor"), []);
  assert.deepEqual(offered.completions, []);
});

it("a verb accepts a common option that has no effect on it", () => {
  project({ "/go": "Go" }).slash("list", "--model", "m", "--jobs", "2", "--no-stdin").prints(/^go\t/);
});

it("every option is on some page, and every page fits a narrow terminal", () => {
  const pages = [programPage(72), ...VERB_NAMES.map((verb) => verbPage(verb, 72))].join("\n");
  assert.deepEqual(new Set(optionsIn(pages)), new Set(OPTION_NAMES.map((name) => `--${name}`)));
  assert.deepEqual(pages.split("\n").filter((line) => line.length > 72 && !line.startsWith("Usage:")), []);
});

it("help says how to reach a command of the user's own that it hides", () => {
  project({ "~/.claude/commands/help.md": "Help me" }).slash("help").prints(/^Usage/).says(/write `slash \/help`/);
});
