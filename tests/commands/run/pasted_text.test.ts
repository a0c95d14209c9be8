import { it } from "node:test";
import { project } from "../../support/project.ts";

const TOML = ".gemini/commands/go.toml";

for (
  const [file, text, cause] of [
    [TOML, '```toml\nprompt = "Go"\n```\n', /go.toml:1: invalid TOML: .*Markdown fence/],
    [TOML, 'description = "A"\nprompt =\u00a0"Go"\n', /go.toml:2: invalid TOML: .*no-break space/],
    [TOML, "prompt = “Go”\n", /invalid TOML: .*curly quote/],
    [TOML, 'prompt = "a\u00a0“b”" c\n', /invalid TOML: (?!there is)/],
    ["opencode.json", "```json\n{}\n```\n", /invalid JSON: .*Markdown fence/],
    ["opencode.json", "{“command”: {}}", /invalid JSON: .*curly quote/],
    ["forge.yaml", "```yaml\ncommands:\n  - name: go\n```\n", /invalid YAML: .*Markdown fence/],
  ]
) {
  it(`a syntax error names what pasting brought along: ${JSON.stringify(text)}`, () => {
    project({ [file]: text }).slash("go").says(cause);
  });
}
