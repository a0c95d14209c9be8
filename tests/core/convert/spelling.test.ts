import assert from "node:assert/strict";
import { it } from "node:test";
import { hostNamed } from "../../../core/cli/parse/settings.ts";
import { planConversion } from "../../../core/convert/plan_conversion.ts";
import { starterCommand } from "../../../core/convert/starters.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { inMemory, native, WORKSPACE } from "../../support/in_memory.ts";

const [NFC, NFD] = ["caf\u00e9", "cafe\u0301"];
const MAC = { ignoresCase: true };
const claude = hostNamed("claude");

function plan(files, options, more = {}) {
  const conversion = { hosts: HOSTS, from: HOSTS, into: claude, names: [], user: false, prune: true, ...more };
  return inMemory(files, options).answer(planConversion(conversion, WORKSPACE));
}

const statesIn = ({ copies }) => copies.map(({ source, state }) => `${state} ${source.split("commands/")[1]}`);

/** The copies that a conversion of these files writes. */
async function copiesOf(files, more) {
  return Object.fromEntries((await plan(files, {}, more)).copies.map(({ path, text }) => [path, text]));
}

it("copies two names that differ in case only where the disk keeps them apart", async () => {
  for (const [first, second] of [["Go", "go"], ["Git/a", "git/b"]]) {
    const files = { [`.opencode/commands/${first}.md`]: "A", [`.cursor/commands/${second}.md`]: "B" };
    assert.equal((await plan(files)).copies.length, 2);
    const onMac = await plan(files, MAC);
    assert.deepEqual(statesIn(onMac), [`absent ${first}.md`]);
    assert.match(onMac.leftOut.join(), /ignores letter case/);
  }
});

it("leaves a copy to its command when another comes in another case", async () => {
  const files = { ".cursor/commands/go.md": "B" };
  const result = await plan({ ...files, ...await copiesOf(files), ".opencode/commands/Go.md": "A" }, MAC);
  assert.deepEqual(statesIn(result), ["same go.md"]);
  assert.match(result.leftOut.join(), /Go\.md cannot lie beside .*go\.md/);
  assert.deepEqual(result.orphans, []);
});

it("takes over the copy of a command whose case has changed", async () => {
  const copies = await copiesOf({ ".opencode/commands/Go.md": "A" });
  const result = await plan({ ...copies, ".opencode/commands/go.md": "A" }, MAC);
  assert.deepEqual(statesIn(result), ["stale go.md"]);
  assert.equal(result.copies[0].formerPath, native("/p/.claude/commands/Go.md"));
  assert.deepEqual([result.orphans, result.superseded], [[], []]);
});

it("keeps one copy, and finds no orphan, when the original's Unicode form changes", async () => {
  for (const options of [{}, MAC]) {
    for (const [before, after] of [[NFC, NFD], [NFD, NFC]]) {
      const original = native(`/p/.opencode/commands/${before}.md`);
      for (const call of [{}, { names: [after] }, { paths: [original] }]) {
        const copies = await copiesOf({ [original]: "A" }, call);
        const result = await plan({ ...copies, [original.replace(before, after)]: "A" }, options, { isRefresh: true });
        assert.deepEqual(result.copies.map(({ path }) => path), Object.keys(copies));
        assert.deepEqual([result.orphans, result.superseded, result.leftOut], [[], [], []]);
      }
    }
  }
});

it("gives a new command the path of one in another form, and refuses that of one in another case", async () => {
  const files = { [`.claude/commands/${NFD}.md`]: "A" };
  const start = (name, options) =>
    inMemory(files, options).answer(starterCommand({ name, body: null, host: claude, root: native("/p") }, WORKSPACE));
  assert.equal((await start(NFC)).path, native(`/p/.claude/commands/${NFD}.md`));
  assert.equal((await start("CAF\u00c9")).path, native("/p/.claude/commands/CAF\u00c9.md"));
  await assert.rejects(start("CAF\u00c9", MAC), /ignores letter case/);
});
