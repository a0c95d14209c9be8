import * as fc from "fast-check";
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Failure } from "../../../core/base/failure.ts";
import { GO, inMemory } from "../../support/in_memory.ts";
import { hostile, SEEDED } from "../../support/samples.ts";

const FILE_A = '<file path="a.txt">\nA\n</file>';
const SKILL_HEADING = "Base directory for this skill: /p/.agents/skills/go\n\n";

/** By host: a template, a typed line, and the prompt. A block gives its command in «». */
const TABLES = {
  opencode: [
    ["$2 $1", "a b c", "b c a"],
    ["[$1] [$2]", "a", "[a] []"],
    ["$ARGUMENTS!", 'a  "b c"', 'a  "b c"!'],
    ["Go.", "a b", "Go.\n\na b"],
    ["$1 for $5, $1.50, $2,000, $10 or $0", "a b", "a b for $5, $1.50, $2,000, $10 or $0"],
    ["$1 $3 $5", "a b c d e f", "a c e f"],
    ["$1, $2.", "a b", "a, b."],
    ["$1\n```\n$1 $2\n```", "a b", "a b\n```\na b $2\n```"],
    ["$1 $2\n- x\n  ~~~\n  $2\n  ~~~", "a", "a \n- x\n  ~~~\n  $2\n  ~~~"],
    ["````\n```\n$1\n```\n````", "a", "````\n```\n$1\n```\n````\n\na"],
    ["\\$1 \\$ARGUMENTS \\$PATH \\!`x` \\@a.txt", "", "$1 $ARGUMENTS \\$PATH !`x` @a.txt"],
    ["> ```\n> @a.txt\n\n$1", "a", "> ```\n> @a.txt\n\na"],
    ["```\n    ```\n@a.txt\n```", "", "```\n    ```\n@a.txt\n```"],
    ["(!`a`)!`b`", "", "(«a»)«b»"],
    ["`save()!` or `x`; wow!`y`; é!`z`", "", "`save()!` or `x`; wow!`y`; é!`z`"],
    ["`` !`x` ``", "", "`` !`x` ``"],
    ["it`s\n!`x`", "", "it`s\n«x»"],
    ["```\n!`x`\n@a.txt\n```", "", "```\n«x»\n@a.txt\n```"],
    ["!`never closed", "", "!`never closed"],
    ["**@a.txt**, (@./a.txt) and `@a.txt`", "", `**${FILE_A}**, (a.txt) and \`@a.txt\``],
    ["見て @a.txt。", "", `見て ${FILE_A}。`],
    ["@a.txt's x@a.txt @nobody", "", `${FILE_A}'s x@a.txt @nobody`],
    ["@$1.txt", "a", FILE_A],
    ["@$1", "@a.txt", FILE_A],
    ["See $ARGUMENTS", "@a.txt, please", `See ${FILE_A}, please`],
    ["$1 !`awk '{print $2}'`", "a b", "a b «awk '{print $2}'»"],
    ["$1 !`echo ${2:-x}`", "a b", "a «echo ${2:-x}»"],
    ['!`echo "$@"`', "a", '«echo "$@"»'],
    ["$1: $2k, $1M+, $1bn and \\$2k; $1px", "a", "a: $2k, $1M+, $1bn and $2k; apx"],
    ["$1 $B$2 =SUM(A$1:$C$1) v$1 P$1", "a", "a $B$2 =SUM(A$1:$C$1) va Pa"],
    ["$1: awk -F',' -v x=\"$1\" '{print $1, $2}'", "a b", "a b: awk -F',' -v x=\"a b\" '{print $1, $2}'"],
    ['Use gawk "{print $1}"', "a", 'Use gawk "{print $1}"\n\na'],
    ["$1\n```\nawk '\n{ print $1 }' $1\n```", "a", "a\n```\nawk '\n{ print $1 }' a\n```"],
    ["US$1, A$2, R$1, $2/month, $1/yr.", "a", "US$1, A$2, R$1, $2/month, $1/yr.\n\na"],
    ["v$1 TAGS$1 $1/src $1/day.md $1/monthly /$1/d x/$1/day", "a", "va TAGSa a/src a/day.md a/monthly /a/d x/a/day"],
    ["$1: `WHERE id = $1 AND b IN ($2)`", "a b", "a b: `WHERE id = $1 AND b IN ($2)`"],
    ["$1 `select a from t limit $1` `grep where $1`", "a", "a `select a from t limit $1` `grep where a`"],
    ["`SELECT * FROM $1 WHERE n = '$1'` WHERE id = $1", "a", "`SELECT * FROM a WHERE n = 'a'` WHERE id = a"],
    ["$1\n```\nINSERT INTO t\nVALUES ($1);\nx=$1\n```", "a", "a\n```\nINSERT INTO t\nVALUES ($1);\nx=a\n```"],
    ['$1\n```\nq("UPDATE t SET a = $1", $1)', "a", 'a\n```\nq("UPDATE t SET a = $1", a)'],
    ['```\n!`psql -c "SELECT $1"`\n```', "a", '```\n«psql -c "SELECT $1"»\n```'],
    ["---\nargument-hint: <id>\n---\n`WHERE id = $1 AND b = $2`", "a", "`WHERE id = a AND b = $2`"],
    [
      "$1\n```\nREAD AND fix: n=$1\nWHERE: **$1** src/$1\n```",
      "a",
      "a\n```\nREAD AND fix: n=a\nWHERE: **a** src/a\n```",
    ],
    ["`AND n = $1` `SELECT a-$1 FROM t/$1`", "a", "`AND n = $1` `SELECT a-a FROM t/a`"],
    ["今は!`a`、现在!`b`，𠮷!`c` ไทย!`d`：!`e` 완료!`f`", "", "今は«a»、现在«b»，𠮷«c» ไทย«d»：«e» 완료!`f`"],
    ["规范：@a.txt，见@a.txt『@a.txt』——@a.txt", "", `规范：${FILE_A}，见a.txt『a.txt』——a.txt`],
    ["@a.txtと@a.txtを読んでREADME.mdを直す", "", `${FILE_A}とa.txtを読んでREADME.mdを直す`],
    ["파일@a.txt를 @a.txt(규칙) 连@张三", "", `파일${FILE_A}를 a.txt(규칙) 连@张三`],
    ["@a.txtを読んで$1を直す", "", `${FILE_A}を読んでを直す`],
    ["@$1を$2に訳す", "a.txt 英語", `${FILE_A}を英語に訳す`],
    ["まず@$1.txtを読む", '""', "まずを読む"],
    ["$ARGUMENTS", "@a.txtを直して。", `${FILE_A}を直して。`],
    ["[$2]", "a", "[]\n\na"],
    ["---\nargument-hint: '[file]'\n---\nA @src/$1.ts B", "", "A  B"],
    ["A @$1 B", '""', "A  B"],
  ],
  letta: [["$1 $2 @a.txt !`x`", "a b c", "a b @a.txt «x»\n\nc"], ["!`echo ${2:-x}`", "a b c", "«echo ${2:-x}»\n\nc"]],
  claude: [
    ["$0 $1 $2", "a b", "a b $2"],
    ["$1 $2", "a b", "a b"],
    ["$ARGUMENTS[0] $1", "a b", "a b"],
    ["$2", "a", "$2\n\nARGUMENTS: a"],
    ["---\narguments: from to\n---\n$to $from $tos", "a b", "b a $tos"],
    ["```!\nx `y`\n```\n${CLAUDE_PROJECT_DIR} ${CLAUDE_SKILL_DIR}", "", "«x `y`»\n/p ${CLAUDE_SKILL_DIR}"],
    ["---\ndescription: [TODO: x]\narguments: [{ name: a }]\nuser-invocable: no\n---\n$a", "b", "b"],
    ['@"a.txt"', "", FILE_A],
    ['今は!`x` @"a.txtを" 今は\u3000!`y`', "", '今は!`x` @"a.txtを" 今は\u3000«y»'],
    ["---\nargument-hint: <table>\n---\n$0: `WHERE id = $1`", "a b", "a: `WHERE id = $1`\n\nARGUMENTS: b"],
    ["---\nargument-hint: <id>\n---\n`WHERE id = $1`", "a", "`WHERE id = a`"],
    ["$0 $1st $0_x \\$1M", "a", "a $1st $0_x \\$1M"],
    ["$0 $1", "a b c  'd e'", "a b\n\nARGUMENTS: c  'd e'"],
    ["K=!`x` (!`y`) !`z`\n!`w`", "", "K=!`x` (!`y`) «z»\n«w»"],
    ["---\ncontext: [a]\nmodel: { a: b }\nagent: [c]\nname: [d]\narguments: { e: f }\n---\nGo", "", "Go"],
  ],
  gemini: [
    ["{{args}} {{ args }} $1 !`x` @a.txt", "a b", "a b {{ args }} $1 !`x` @a.txt"],
    ["!{ a {b} } !{} @{ a.txt }", "", "«a {b}»  A"],
    ["Go.", "a", "Go.\n\n/go a"],
  ],
  forge: [
    ["{{ parameters }} \\{{x}} $1 @[a.txt]", "a", `a {{x}} $1 ${FILE_A}`],
    ["{{#if parameters}}@[a.txt#name]{{else}}@[gone]{{/if}} {{parameters}}", "<@a.txt>", `${FILE_A} <@a.txt>`],
    ['{{#if (eq parameters "x")}}yes{{/if}}{{inc 1}}{{inc 1}}', "x", "yes22"],
    ["{{{parameters}}}", "a", "a"],
    ["{{{{raw}}}}{{a}}{{{{/raw}}}}", "", "{{a}}"],
    ["{{! note }}Go.", "@a.txt", `Go.\n\n${FILE_A}`],
  ],
  codex: [
    ["\\$HOME $1", 'K="a b"', "$HOME K=a b"],
    ["$1 $$1 $ARGUMENTS", "a b", "a $$1 a b"],
    ["$A $1 $$B", 'A="x y=z"', "x y=z $1 $$B"],
    ["$1.", "a b c", "a.\n\nb c"],
    ["---\nargument-hint: A=[x] [B=<y>]\n---\n$A<$B>", "A=1 C=2", "1<>\n\nC=2"],
  ],
  cursor: [["$1 $ARGUMENTS", "a", "$1 a"]],
  copilot: [
    ["${input:k:hint} ${input:j} $ARGUMENTS ${workspaceFolderBasename}", "a k=v b", "v ${input:j} a b p"],
    ["${input:k|a:b} ${input:j|c}", "k: v note: this", "v ${input:j|c}\n\nnote: this"],
    ["${input:k}", '"k: v w"', "v w"],
  ],
  skills: [
    ["---\nargument-hint: x\n---\n$0 !`x` @a.txt", "a", `${SKILL_HEADING}a !\`x\` @a.txt`],
    ["Free is $0, or $1.", "a b", `${SKILL_HEADING}Free is $0, or $1.\n\nARGUMENTS: a b`],
    ["$0 of $ARGUMENTS", "a b", `${SKILL_HEADING}a of a b`],
    ["---\narguments: [x]\n---\n$0", "a", `${SKILL_HEADING}a`],
  ],
};

for (const [host, rows] of Object.entries(TABLES)) {
  describe(host, () => {
    for (const [template, typed, prompt] of rows) {
      it(JSON.stringify([template, typed]), async () => {
        assert.equal(await inMemory({ ...GO[host](template), "a.txt": "A\n" }).expand(typed), prompt);
      });
    }
  });
}

/** The body of a skill, and what it becomes with the arguments `a b`. */
const SKILLS_WITHOUT_HINT = [
  ["# Go\n\nPort $0 to $1.", "# Go\n\nPort a to b."],
  ["# Go\nFirst.\n\n!`echo $0` $1", "# Go\nFirst.\n\n«echo $0» b"],
  ["# Go for $0\n\nFirst.\n\nThen $1.", "# Go for $0\n\nFirst.\n\nThen $1.\n\nARGUMENTS: a b"],
  ["Use `$0` for $5.\n\nThen $1.", "Use `$0` for $5.\n\nThen $1.\n\nARGUMENTS: a b"],
];

for (const [body, expected] of SKILLS_WITHOUT_HINT) {
  it(`a Claude skill with no hint: ${JSON.stringify(body)}`, async () => {
    const prompt = await inMemory({ ".claude/skills/go/SKILL.md": body }).expand("a b");
    assert.equal(prompt, `Base directory for this skill: /p/.claude/skills/go\n\n${expected}`);
  });
}

it("a skill's reference is looked up in its own folder first", async () => {
  const files = { ".claude/skills/go/SKILL.md": "@a.txt", ".claude/skills/go/a.txt": "own", "a.txt": "A" };
  assert.match(await inMemory(files).expand(), /<file path=".claude\/skills\/go\/a.txt">\nown\n/);
});

it("a folder whose name starts with @ can be named in an argument", async () => {
  for (const template of ["@$1", "$ARGUMENTS"]) {
    const prompt = await inMemory({ ...GO.opencode(template), "@types/a.ts": "A" }).expand("@types/a.ts");
    assert.equal(prompt, '<file path="@types/a.ts">\nA\n</file>');
  }
});

it("a Copilot prompt that only names an agent stands for that agent's text", async () => {
  const agent = { ".github/agents/plan.agent.md": "---\ndescription: x\n---\nPlan $ARGUMENTS." };
  assert.equal(await inMemory({ ...GO.copilot("---\nagent: plan\n---\n"), ...agent }).expand("it"), "Plan it.");
  assert.equal(await inMemory({ ...GO.copilot("---\nagent: plan\n---\nOwn."), ...agent }).expand(), "Own.");
});

const ALL = { forge: "{{parameters}}", gemini: "{{args}}", qwen: "{{args}}" };
const notReference = hostile.filter((text) => !text.startsWith("@"));

it("any argument comes out of every host's template byte for byte", () =>
  fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(GO)), notReference, async (host, word) => {
      const prompt = await inMemory({ ...GO[host](`<${ALL[host] ?? "$ARGUMENTS"}>`), "a.txt": "A" }).expand([word]);
      assert.equal(prompt.replace(SKILL_HEADING, ""), `<${word}>`);
    }),
    SEEDED,
  ));

it("any argument comes out of Handlebars byte for byte", () =>
  fc.assert(
    fc.asyncProperty(notReference, async (word) => {
      assert.equal(await inMemory(GO.forge("{{#if true}}<{{parameters}}>{{/if}}")).expand([word]), `<${word}>`);
    }),
    SEEDED,
  ));

it("no inserted text is ever expanded", () =>
  fc.assert(
    fc.asyncProperty(hostile, hostile, hostile, async (output, content, piped) => {
      const here = inMemory({ ...GO.opencode("$1 !`x` @b.txt"), "a.txt": "A", "b.txt": `${content}.` });
      const prompt = await here.expand(["one"], { output: () => `${output}.`, piped: `${piped}.` });
      assert.equal(prompt, `one ${output}. <file path="b.txt">\n${content}.\n</file>\n\n${piped}.`);
    }),
    SEEDED,
  ));

it("no parser throws anything but a diagnostic", () => {
  const inConfiguration = (name) => (text) => ({ [name]: text, ...GO.skills("Go") });
  const configurations = ["opencode.json", "forge.yaml", ".gemini/commands/go.toml"];
  const layouts = [...Object.values(GO), ...configurations.map(inConfiguration)];
  return fc.assert(
    fc.asyncProperty(fc.constantFrom(...layouts), hostile, hostile, async (layOut, text, typed) => {
      await inMemory({ ...layOut(text), "a.txt": "A" }).expand(typed).catch((error) =>
        assert.ok(error instanceof Failure, error.stack)
      );
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});
