import { it } from "node:test";
import { NOT_OFFLINE, project } from "../../support/project.ts";

const toolFile = (top, body) => `${top}\nexport default { description: "d", args: {}, async execute() { ${body} } };`;
const runTool = (top, body, files = {}) =>
  project({ ".opencode/tools/t.ts": toolFile(top, body), ...files }).slash("tool", "call", "t");

it("Bun.Glob matches and scans", NOT_OFFLINE, () => {
  const body = `const glob = new Bun.Glob("**/*.md");
return [...glob.scanSync("docs"), ...await Array.fromAsync(glob.scan({ cwd: "docs/a" })), glob.match("a.txt")].join();`;
  runTool("", body, { "docs/a/x.md": "", "docs/.y.md": "", "docs/z.txt": "" }).prints("a/x.md,x.md,false");
});

it("bun:sqlite binds values, and rolls a failed transaction back", NOT_OFFLINE, () => {
  const body = `const db = new Database();
db.run("create table t (a, b); insert into t values (1, 2)");
db.run("insert into t values (?, ?)", [true, undefined]);
try { db.transaction(() => { db.run("delete from t"); throw 1; })(); } catch {}
const query = db.query("select * from t where a = $a");
return JSON.stringify([query.values({ $a: 1 }), query.get({ $a: 5 }), db.run("delete from t").changes]);`;
  runTool('import { Database } from "bun:sqlite";', body).prints("[[[1,2],[1,null]],null,2]");
});
