import assert from "node:assert/strict";
import { it } from "node:test";
import { escapeFileMentions } from "../../../core/hosts/claude/file_mentions.ts";
import { inMemory, WORKSPACE } from "../../support/in_memory.ts";

const FILES = { "a.txt": "", "src/b c.ts": "", "/home/key": "", "é.md": "" };
const escape = (text) => inMemory(FILES).answer(escapeFileMentions(text, WORKSPACE));

/** A `^` marks where the invisible character goes. */
const TEXTS = [
  "^@a.txt, ^@./a.txt#L1-2 ^@a.txt#top\n^@src/ ^@~/key ^@/p/a.txt ^@none/../a.txt ^@e\u0301.md",
  '^@"src/b c.ts" ^@" a.txt#L1"',
  "読む。^@a.txtを ^@none。^@a.txt",
  '^@agent-poet ^@"poet (agent)" ^@docs:file://a',
  `^@${"./".repeat(3000)}a.txt`,
  '@@ -1 +1 @@ @Override @types/node @ @. @user:name me@a.txt (@a.txt) `@a.txt` @a.txt:12 @"none"',
];

for (const marked of TEXTS) {
  it(`only what Claude Code would attach is escaped: ${marked.slice(0, 60)}`, async () => {
    assert.equal(await escape(marked.replaceAll("^", "")), marked.replaceAll("^", "\u2060"));
  });
}
