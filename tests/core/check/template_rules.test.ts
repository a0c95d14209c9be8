import assert from "node:assert/strict";
import { it } from "node:test";
import { checkAll } from "../../../core/check/check_path.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { GO, inMemory, WORKSPACE } from "../../support/in_memory.ts";

const block = (script) => GO.claude(`\`\`\`!\n${script}\n\`\`\``);
const skill = (body) => `---\nname: go\ndescription: Goes\n---\n${body}`;
const allowing = ([tools, script]) => GO.claude(`---\nallowed-tools: ${tools}\n---\n!\`${script}\``);

/** For each rule, the files in which it must find a fault, and those in which it must not. */
const CASES = {
  "foreign-syntax": {
    faulty: [
      GO.gemini("Build $ARGUMENTS"),
      GO.gemini("Input:\n```text\n$ARGUMENTS\n```\nRead {{args}}"),
      GO.gemini("Review `$ARGUMENTS`"),
      GO.gemini("!{git log $ARGUMENTS}"),
      GO.gemini("Close issue $1."),
      GO.gemini("On !`git branch`"),
      GO.claude("Fix {{args}}"),
      GO.claude("1. ```sh\n   ls\n   ```\n2. Read !{git diff}"),
      GO.claude("On !{git branch}"),
      GO.claude("Read @{docs/a.md}"),
      GO.claude("Greet ${input:name}"),
      GO.codex("On !`git branch`"),
      GO.forge("Fix $ARGUMENTS"),
      GO.skills(skill("On !`git branch`")),
    ],
    fine: [
      { ".claude/skills/go/SKILL.md": skill("Write `{{args}}`, or:\n```toml\nprompt = '!{ls} {{args}}'\n```") },
      { ".gemini/skills/go/SKILL.md": skill("Fix $ARGUMENTS") },
      GO.gemini("Port {{args}}, and replace each `$ARGUMENTS`."),
      GO.gemini("The placeholder $ARGUMENTS is not ours."),
      GO.gemini("It costs $1.50, or $1 per call. Run `echo $1`."),
      GO.codex("Say `ready!` or `no`, and ``!`ls` `` too."),
      GO.claude("Port $ARGUMENTS:\n- ```toml\n  prompt = '!{ls}'\n  ```"),
      GO.claude("Compare with @{upstream}, not \\{{args}}"),
    ],
  },
  "misspelt-placeholder": {
    faulty: [
      GO.claude("Fix $ARGUMENT"),
      GO.claude("Fix `$ARGUEMENTS`"),
      GO.opencode("Fix $arguments"),
      GO.claude("Fix {{ARGUMENTS}}"),
      GO.gemini("Fix {{ args }}"),
    ],
    fine: [
      GO.claude("Fix $ARGUMENTS, not \\$ARGUMENT"),
      GO.claude("```php\nrun($args, $arguments);\n```"),
      GO.claude("!`ARGUMENT=a; echo $ARGUMENT`"),
      GO.codex("Fix $ARGUMENT"),
      GO.forge("Fix {{ parameters }}"),
    ],
  },
  "example-block": {
    faulty: [
      "git diff origin/{target_branch}",
      'test -d "{path}"',
      'test -e "{path}"',
      "# It's an example\ngit show <commit> # isn't it",
      "ls | xargs -I {file} cp {file} {folder}",
    ].map(block),
    fine: [
      "jq '.[] | {name}' package.json",
      'gh pr view --json title --jq ". | {title}"',
      "awk '/a/ {next} {exit}' a.txt",
      "kubectl get pods -o jsonpath='{range .items[*]}{.metadata.name}{end}'",
      `python3 -c "name = 1; print(f'is {name}')"`,
      "python3 <<E\nprint(f'is {name}', {name})\nE",
      "ls | xargs -I {file} wc -l {file}",
      'echo "one \\\n<two>"',
      "# Lists <files> for {user}\ngit status",
    ].map(block),
  },
  "shell-syntax": {
    faulty: [
      "if true; then echo a",
      "echo 'a",
      "echo $(ls |)",
      "ls &&",
      "echo " + "a".repeat(20_000),
      "$(".repeat(501) + "a" + ")".repeat(501),
      "if ".repeat(6000),
    ].map(block),
    fine: [
      ...["case $1 in a) ls;; esac", "cat <<E\nit's\nE", "git show <commit>", "ls $ARGUMENTS[0]"].map(block),
      GO.gemini("!{git log {{args}}}"),
    ],
  },
  "evaluated-argument": {
    faulty: [
      'printf -v "${1}" %s x',
      'read -r "$1"',
      'export "$1=a"',
      'echo "$1" | sudo bash',
      "cat <<E | sh\nls $1\nE",
      'bash <<< "$1"',
      "python3 <<E\nprint('$1')\nE",
      'trap "$1" EXIT',
      'source "$1"',
      'echo "$1" | xargs sh -c',
      "echo $1 | xargs -I{} sh -c 'ls {}'",
      "$ARGUMENTS",
      'timeout 5 "$@"',
      'a="$1"; b=$a; eval "$b"',
      "n=$1; echo $((n + 1))",
      "a=$1; echo ${!a}",
      "echo $(($1 + 1))",
      '[[ -v "$1" ]]',
    ].map(block),
    fine: [
      'printf -v a %s "$1"',
      'read -r -p "$1" a <<< "$1"',
      'export A="$1"',
      'bash run.sh "$1"',
      'php -l "$1"',
      'echo "$1" | bash run.sh',
      'echo "$1" | python3 -m json.tool',
      "echo $1 | xargs sh -c 'ls \"$@\"' sh",
      "a=$1; trap 'rm \"$a\"' EXIT",
      "sh -c 'echo \"$ARGUMENTS\"'",
      "sh <<'E'\necho \"$ARGUMENTS\"\nE",
      'command -v "$1"',
      'n=$(wc -l < "$1"); echo $((n + $#))',
      'run() { "$@"; }; run ls',
      '[ "$1" -gt 2 ]',
    ].map(block),
  },
  "piped-download": {
    faulty: [
      "curl -s example.com | sh",
      "wget -qO- example.com | tee a | sudo -E bash -s -- b",
      "bash <(curl example.com)",
      'sh -c "$(curl example.com)"',
      'eval "$(curl example.com)"',
      "curl example.com | python3 -",
    ].map(block),
    fine: [
      "curl example.com | jq .",
      "curl example.com | python3 -m json.tool",
      "curl example.com | node -e 'a()'",
      "echo 'curl example.com | sh'",
      "curl example.com; ls | sh",
    ].map(block),
  },
  "unallowed-block": {
    faulty: [
      ["Bash(git add:*)", "git add a && git tag b"],
      ["Bash(git add:*)", "echo $(npm test)"],
      ["Bash(git ad:*)", "git add a"],
      ["Bash(git tag)", "git tag b"],
      ["Read", "touch a"],
    ].map(allowing),
    fine: [
      ...[
        ["Bash", "npm test"],
        ["Read, Bash(git *)", "git tag a"],
        ["[Read, 'Bash(npm test:*)']", "timeout 5 npm test 2>&1 | tail -1"],
        ["Bash(git * main)", "git push origin main"],
        ["Bash(npm ci && npm test)", "npm ci && npm test"],
        ["Bash(${CLAUDE_PROJECT_DIR}/a.sh:*)", '"${CLAUDE_PROJECT_DIR}/a.sh" b'],
        ["Read", "git status && git branch --show-current | head -1"],
      ].map(allowing),
      GO.claude("!`npm test`"),
    ],
  },
  "pasted-argument": {
    faulty: [
      "grep -r $ARGUMENTS",
      "echo '$ARGUMENTS'",
      "git commit -m $ARGUMENTS",
      "git grep -n $ARGUMENTS",
      "git diff $0 | grep $1",
    ].map(block),
    fine: ["git diff $0...HEAD", "ls; echo $(git log $ARGUMENTS)", "gh pr view $0", 'grep -r "$ARGUMENTS"'].map(block),
  },
  "dead-link": {
    faulty: [
      "```markdown\nA\n```\n[a](a.md)\n```\nls\n```",
      "```md\n```sh\nls\n```\n```\n[a](a.md)",
      "````md\n```sh\nls\n```\n````\n[a](a.md)\n```\nls\n```",
    ].map((body) => GO.skills(skill(body))),
    fine: [GO.skills(skill("```markdown\n```sh\nls\n```\n[a](a.md)\n```\nout\n```\n[b](b.md)\n```"))],
  },
  "unseen-skill": {
    faulty: [{ ".claude/skills/web/archive/SKILL.md": skill("Go") }],
    fine: ["_archive", "disabled"].map((folder) => ({ [`.claude/skills/${folder}/go/SKILL.md`]: skill("Go") })),
  },
  "shadowed": {
    faulty: [{ ".claude/skills/go/SKILL.md": skill("Go"), ...GO.skills(skill("Stay")) }],
    fine: [{ ".claude/skills/go/SKILL.md": skill("Go"), ...GO.skills(skill("Go")) }],
  },
  "host-fills-text": {
    faulty: [GO.claude("It costs $5."), GO.codex("It costs $5.00")],
    fine: [GO.claude("$1M, $2k, $4,050, $10 and $B$6"), GO.codex("Keep $ITEM under $5.00")],
  },
  "missing-reference": {
    faulty: [GO.claude("See @gone.md"), GO.claude("See @Gone.TSX"), GO.claude("Test if present.\nSee @gone.md")],
    fine: [
      GO.claude("Use @pytest.mark.asyncio, @app.route and @mock.patch, or ask @jo.smith"),
      GO.claude("See @a.yml or @b.yml (if exists)\nIf it exists, read @c.md"),
      { "library/commands/go.md": "See @package.json and @${CLAUDE_PROJECT_DIR}/a.md" },
      { "library/go.toml": 'prompt = "See @{package.json}"' },
    ],
  },
};

for (const [rule, { faulty, fine }] of Object.entries(CASES)) {
  for (const files of [...faulty, ...fine]) {
    const isFaulty = faulty.includes(files);
    it(`${rule} ${isFaulty ? "finds" : "passes"} ${JSON.stringify(files).slice(0, 130)}`, async () => {
      const { findings } = await inMemory(files).answer(checkAll(HOSTS, WORKSPACE));
      assert.equal(findings.some((finding) => finding.rule === rule), isFaulty);
    });
  }
}

it("a $1 that lies only in a fence is not to be escaped, unless it is awk's, SQL's or a price", async () => {
  const lines = ["gh issue view $1", "awk '{s+=$1}'", "SELECT a FROM b WHERE c = $1", "At $1/month"];
  const fixes = [];
  for (const line of lines) {
    const { findings } = await inMemory(GO.claude(`\`\`\`\n${line}\n\`\`\``)).answer(checkAll(HOSTS, WORKSPACE));
    fixes.push(findings.find(({ rule }) => rule === "host-fills-text").fix);
  }
  assert.match(fixes[0], /outside the fence too; .* \$\{1\} in a script$/);
  assert.deepEqual(fixes.slice(1), Array(3).fill("write \\$1"));
});

it("an example of a block's spelling is no dead block", async () => {
  const rulesIn = async (text) =>
    (await inMemory(GO.claude(text)).answer(checkAll(HOSTS, WORKSPACE))).findings.map(({ rule }) => rule);
  assert.deepEqual([await rulesIn("- Folder: `!pwd`"), await rulesIn("- Example: `!pwd`")], [["dead-block"], []]);
});

it("a run does not warn of a decorator as of a missing file", async () => {
  const project = inMemory(GO.claude("Use @pytest.mark.asyncio in @gone.py"));
  assert.deepEqual((await project.planOf()).warnings, ["@gone.py stays as typed: there is no such file"]);
});
