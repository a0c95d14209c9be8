import assert from "node:assert/strict";
import { it } from "node:test";
import { findDescendants, listFromPs } from "../../../adapters/process/descendants.ts";
import { has, isRunning, project, script, until } from "../../support/project.ts";
import { WITH_PS, WITH_SIGNALS } from "../../support/system.ts";

const onLinux = { skip: WITH_SIGNALS.skip || !has("setsid") || !has("timeout") };
/** Writes its process id to the file that it is given, and waits. */
const NAP = { "bin/nap": script('echo $$ > "$1"; exec sleep 77') };

/** Ways to leave the block's process group, by the name of the file that gets the process id. */
const ESCAPES = {
  timeout: "timeout 77 nap timeout &",
  session: "setsid env -i PATH=$PATH nap session &",
  orphan: "(timeout 77 env -i PATH=$PATH nap orphan &);",
  daemon: "(setsid nap daemon > /dev/null 2>&1 &);",
  stubborn: `setsid env -i PATH=$PATH sh -c 'trap "" TERM; nap stubborn' &`,
  job: "set -m; nap job &",
};
const NAMES = Object.keys(ESCAPES);
const hasStarted = (here, name) => here.exists(name) && here.read(name);

it("an interrupt ends all that the block started, and nothing else", onLinux, async () => {
  const here = project({
    ...NAP,
    "/go": `!\`setsid nap kept > /dev/null 2>&1 &\` !\`${Object.values(ESCAPES).join(" ")} wait\``,
  });
  const { child, done } = here.start("--no-stdin", "go");
  await until(() => [...NAMES, "kept"].every((name) => hasStarted(here, name)));
  const bystander = new Deno.Command("sleep", { args: ["77"] }).spawn();
  try {
    Deno.kill(child.pid, "SIGINT");
    (await done).fails(130, "");
    await until(() => !NAMES.some((name) => isRunning(here.read(name))));
    assert.ok(isRunning(here.read("kept")) && isRunning(bystander.pid));
  } finally {
    Deno.kill(Number(here.read("kept")), "SIGKILL");
    bystander.kill();
    await bystander.status;
  }
});

it("--timeout ends a process that has a group of its own", onLinux, () => {
  const here = project({ ...NAP, "/go": "!`timeout 77 nap pid; echo late`" });
  here.slash("--timeout", "2", "go").fails(1, /ran past the limit/);
  assert.ok(!isRunning(here.read("pid")));
});

it("a finished block keeps its daemon, though a process that holds its output is ended", onLinux, () => {
  const here = project({ ...NAP, "/go": "!`setsid nap kept > /dev/null 2>&1 & timeout 77 nap held & echo done`" });
  here.slash("go").prints("done").says(/held its output open/);
  assert.deepEqual([isRunning(here.read("held")), isRunning(here.read("kept"))], [false, true]);
  Deno.kill(Number(here.read("kept")), "SIGKILL");
});

it("with ps, a process is found by its parent or by its environment", WITH_PS, async () => {
  const mark = `"mark":"${crypto.randomUUID()}"`;
  const child = new Deno.Command(Deno.execPath(), {
    args: ["eval", "setTimeout(() => {}, 77_000)"],
    env: { TEST_MARK: mark },
  }).spawn();
  const found = (roots, mark) => findDescendants(roots, mark, listFromPs()).map(({ pid }) => pid);
  try {
    await until(() => found([], mark).length);
    assert.deepEqual(found([], mark), [child.pid]);
    assert.ok(found([Deno.pid], null).includes(child.pid));
    assert.deepEqual(found([child.pid], null), [child.pid]);
  } finally {
    child.kill();
    await child.status;
  }
});
