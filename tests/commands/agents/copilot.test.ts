import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "../../support/project.ts";

for (
  const [header, words, options, warning = ""] of [
    ["agent: poet\nmodel: Claude Sonnet 4.5 (copilot)", [], " --agent poet --model claude-sonnet-4.5"],
    ["agent: agent\nmodel: GPT-5", [], " --model gpt-5"],
    ["mode: ask", [], "", 'slash: warning: the agent "ask" is VS Code\'s own, and is left out\n'],
    ["agent: ask\nmodel: GPT-5", ["--agent", "plan", "--model", "GPT-Own"], " --agent plan --model GPT-Own"],
  ]
) {
  it(`Copilot CLI gets ${JSON.stringify(header)} and ${JSON.stringify(words)} as "${options}"`, () => {
    const here = project({ ".github/prompts/go.prompt.md": `---\n${header}\n---\nGo` });
    const { stdout, stderr } = here.slash("--dry-run", "--to", "copilot", ...words, "go");
    assert.deepEqual([stdout.trim(), stderr], [`copilot --silent${options}`, warning]);
  });
}
