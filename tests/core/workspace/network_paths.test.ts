// The files are in memory, so no server is ever asked.
import assert from "node:assert/strict";
import { it } from "node:test";
import { readGitSettings } from "../../../adapters/fs/git_settings.ts";
import { WORD_JOINER } from "../../../core/base/text.ts";
import { readCatalog } from "../../../core/catalog/catalog.ts";
import { checkAll } from "../../../core/check/check_path.ts";
import { checkCopies } from "../../../core/convert/check_copies.ts";
import { firstCommentLine } from "../../../core/convert/copies/copy_comment.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { OPENCODE } from "../../../core/hosts/opencode/edition.ts";
import { openVersion1 } from "../../../core/hosts/opencode/interface.ts";
import { isOnOtherShare } from "../../../core/workspace/network_paths.ts";
import { findWorkspace } from "../../../core/workspace/workspace.ts";
import { GO, inMemory, native, WORKSPACE } from "../../support/in_memory.ts";

it("a project's own share is no other share", () => {
  assert.ok(isOnOtherShare("C:\\p", "\\\\far\\docs\\a"));
  assert.ok(isOnOtherShare("\\\\near\\docs\\p", "\\\\?\\UNC\\far\\docs"));
  assert.ok(!isOnOtherShare("\\\\near\\docs\\p", "\\\\NEAR\\docs\\a"));
  assert.ok(!isOnOtherShare("\\\\near\\docs\\p", "C:\\a"));
});

const FAR = "//far/docs/a.md";
const PROJECTS = {
  "a reference": GO.opencode(`@${FAR}`),
  "a reference in braces": GO.gemini(`@{${FAR}}`),
  "OpenCode's {file:}": { "opencode.json": { command: { go: { template: `{file:${FAR}}` } } } },
  "OpenCode's skills": { "opencode.json": { skills: { paths: [FAR] } } },
  "pi's prompts": { ".pi/settings.json": { prompts: [FAR, "//far/docs/*.md"] } },
  "pi's packages": { ".pi/settings.json": { packages: [FAR] } },
};

const ON_WINDOWS = { skip: Deno.build.os !== "windows" };

const hasAskedServer = ({ asked }) => asked.some(({ path }) => path?.startsWith("\\\\far"));

async function asksServer(files, trusted) {
  const world = inMemory(files, { trusted });
  await world.answer(readCatalog(HOSTS, WORKSPACE));
  // There may be no such command or no such file. Only the questions matter here.
  await Promise.allSettled([world.expand()]);
  return hasAskedServer(world);
}

for (const [name, files] of Object.entries(PROJECTS)) {
  it(`${name} on a server is looked for only in a trusted project`, ON_WINDOWS, async () => {
    assert.ok(await asksServer(files, true));
    assert.ok(!await asksServer(files, false));
  });
}

it("check looks for a copy's original on a server only in a trusted project", ON_WINDOWS, async () => {
  // Only a copy with a finding has its original's comments read.
  const copy = GO.opencode(`---\n${firstCommentLine(FAR).trim()}\ndescription: Pay\n---\nIt costs $5.00.`);
  for (const trusted of [true, false]) {
    const world = inMemory(copy, { trusted });
    await world.answer(checkCopies(await world.answer(checkAll(HOSTS, WORKSPACE))));
    assert.equal(hasAskedServer(world), trusted);
  }
});

it("a mention of a server is escaped for OpenCode's interface without a look at the server", ON_WINDOWS, async () => {
  const world = inMemory({});
  const request = { prompt: `@${FAR}`, agent: null, model: null, skillFolders: [] };
  const { files } = await world.answer(openVersion1(request, { workspace: WORKSPACE, promptFile: "prompt" }, OPENCODE));
  assert.equal(files.prompt, `@${FAR}${WORD_JOINER}`);
  assert.ok(!hasAskedServer(world));
});

const GIT_RECORDS = {
  ".git file": { ".git": "gitdir: //far/docs/records" },
  "commondir": { ".git": "gitdir: records", "records/commondir": "//far/docs/records" },
};

for (const [name, files] of Object.entries(GIT_RECORDS)) {
  it(`git's ${name} does not lead to a server`, ON_WINDOWS, async () => {
    const world = inMemory(files);
    assert.equal((await world.answer(findWorkspace(WORKSPACE))).repository, WORKSPACE.repository);
    assert.ok(!hasAskedServer(world));
  });
}

it("git's settings can name a server in the user's file, but not in the repository's", ON_WINDOWS, () => {
  const text = `[include]\npath = ${FAR}\n[core]\nexcludesFile = ${FAR}\nworktree = ${FAR}`;
  function serverPathsWith(configFile) {
    const readPaths = [];
    function read(path) {
      readPaths.push(path);
      return { text: path === native(configFile) ? text : "" };
    }
    const disk = { read, inspect: () => ({ kind: "folder" }) };
    const { checkout, excludeFiles } = readGitSettings(native("."), native(".git"), WORKSPACE, disk);
    return [...readPaths, checkout, ...excludeFiles].filter((path) => path?.startsWith("\\\\far"));
  }
  assert.equal(serverPathsWith("/home/.gitconfig").length, 3);
  assert.deepEqual(serverPathsWith(".git/config"), []);
});
