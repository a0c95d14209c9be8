// Small uses of Bun's API. The same file runs in the real Bun and in slash, each row in a fresh folder.
import { $ } from "bun";
import { Database } from "bun:sqlite";
import fs from "node:fs";
import process from "node:process";
import text from "./data.txt";
import toml from "./data.toml";
import yaml from "./data.yaml";
import jsonc from "./data.jsonc";

const read = (path) => fs.readFileSync(path, "utf8");
const written = async (data, options) => [await Bun.write("a.txt", data, options), read("a.txt")];
const outputOf = (...args) => Bun.spawn(...args).stdout.text();
const ended = async (child) => [await child.exited, child.exitCode, child.signalCode, child.killed];
const killed = (signal) => {
  const child = Bun.spawn(["sleep", "30"]);
  child.kill(signal);
  return ended(child);
};
const synced = (...args) => {
  const { stdout, stderr, exitCode, success, signalCode } = Bun.spawnSync(...args);
  return [stdout?.toString(), stderr?.toString(), exitCode, success, signalCode];
};
const table = (options) => {
  const db = new Database(":memory:", options);
  db.run("create table t (a, b); insert into t values (1, 'x'), (2, 'y')");
  return db;
};
const selected = (sql, ...values) => table().query(sql).get(...values);
const each = (prefix, items, run) => Object.fromEntries(items.map((item) => [`${prefix} ${item}`, () => run(item)]));

const FILES = {
  "file text": () => Bun.file("a.txt").text(),
  "file with a BOM": async () => [await Bun.file("bom.json").text(), await Bun.file("bom.json").json()],
  "file bytes": async () => [await Bun.file("a.txt").bytes(), (await Bun.file("a.txt").arrayBuffer()).byteLength],
  "file stream": () => Bun.readableStreamToText(Bun.file("a.txt").stream()),
  "file exists": () => Promise.all(["a.txt", "d", "none"].map((path) => Bun.file(path).exists())),
  "file size": () => [Bun.file("a.txt").size, Bun.file("none").size],
  "file by URL": () => {
    const file = Bun.file(new URL(`file://${process.cwd()}/a.txt`));
    return [file.size, typeof file.name];
  },
  "file lastModified": () => [Bun.file("a.txt").lastModified > 0, Bun.file("none").lastModified],
  "file missing": () => Bun.file("none").text(),
  "file is a folder": () => Bun.file("d").text(),
  "file stat": async () => (await Bun.file("a.txt").stat()).isFile(),
  "file delete": async () => [await Bun.file("a.txt").delete(), fs.existsSync("a.txt")],
  "file delete a folder": () => (fs.mkdirSync("empty"), Bun.file("empty").delete()),
  "file write": async () => [await Bun.file("a.txt").write("new"), read("a.txt")],
  "file without a path": () => Bun.file(undefined).exists(),
  "file in a Response": () => new Response(Bun.file("a.txt")).text(),
  "file type": () => Bun.file("a.txt").type,
  "file slice": () => Bun.file("a.txt").slice(1).text(),
  "file writer": () => typeof Bun.file("a.txt").writer(),
  "file by descriptor": () => typeof Bun.file(1),
  "write text": () => written("é"),
  "write undefined": () => written(undefined),
  "write null": () => written(null),
  "write a number": () => written(5),
  "write an object": () => written({ a: 1 }),
  "write an array": () => written(["a", new Uint8Array([98]), new Blob(["c"])]),
  "write buffers": async () => [await written(new Uint16Array([0x6261])), await written(new Uint8Array([97]).buffer)],
  "write a blob": () => written(new Blob(["b"])),
  "write a response": () => written(new Response("r")),
  "write a stream": () => written(new Response("s").body),
  "write a file": async () => [await Bun.write("b.txt", Bun.file("a.txt")), read("b.txt")],
  "write a missing file": () => written(Bun.file("none")),
  "write into new folders": async () => [await Bun.write("x/y/z", "z"), read("x/y/z")],
  "write createPath": () => Bun.write("x/y", "z", { createPath: false }),
  "write mode": async () => (await Bun.write("m", "z", { mode: 0o600 }), fs.statSync("m").mode & 0o777),
  "write without waiting": () => (Bun.write("a.txt", "now"), read("a.txt")),
  "write to Bun.stdout": () => Bun.write(Bun.stdout, ""),
};

const PROCESSES = {
  "spawn output": () => outputOf({ cmd: ["echo", "a b", 1] }),
  "spawn json and bytes": async () => [
    await Bun.spawn(["echo", "[1]"]).stdout.json(),
    await Bun.spawn(["echo"]).stdout.bytes(),
    await (await Bun.spawn(["echo"]).stdout.blob()).text(),
  ],
  "spawn cwd": () => outputOf(["ls"], { cwd: "d/e" }),
  "spawn env": () => outputOf(["/usr/bin/env"], { env: { A: 1, B: undefined } }),
  "spawn stderr": () => Bun.spawn(["sh", "-c", "echo e >&2"], { stderr: "pipe" }).stderr.text(),
  "spawn stdout null": () => Bun.spawn(["true"], { stdout: null }).stdout,
  "spawn stdio": () => outputOf(["cat"], { stdio: [new Blob(["b"]), "pipe", "ignore"] }),
  "spawn stdin file": () => outputOf(["cat"], { stdin: Bun.file("a.txt") }),
  "spawn stdin missing file": () => outputOf(["cat"], { stdin: Bun.file("none") }),
  "spawn stdin text": () => outputOf(["cat"], { stdin: "text" }),
  "spawn stdin stream": () => outputOf(["cat"], { stdin: new Response("s").body }),
  "spawn stdin pipe": async () => {
    const child = Bun.spawn(["cat"], { stdin: "pipe" });
    const counts = [child.stdin.write("é"), child.stdin.write(new Uint16Array([0x6261]))];
    child.stdin.end();
    return [counts, await child.stdout.text()];
  },
  "spawn status": () => ended(Bun.spawn(["sh", "-c", "exit 3"])),
  "spawn missing program": () => Bun.spawn(["no-such-program"]),
  ...each("spawn kill", [undefined, 9, 2, "SIGHUP"], killed),
  "spawn kill 0": async () => {
    const child = Bun.spawn(["sleep", "0.1"]);
    child.kill(0);
    return await ended(child);
  },
  "spawn timeout": () => ended(Bun.spawn(["sleep", "30"], { timeout: 1, killSignal: "SIGKILL" })),
  "spawn signal": () => ended(Bun.spawn(["sleep", "30"], { signal: AbortSignal.timeout(1) })),
  "spawn aborted signal": () => ended(Bun.spawn(["sleep", "30"], { signal: AbortSignal.abort() })),
  "spawn onExit": () =>
    new Promise((resolve) =>
      Bun.spawn(["sh", "-c", "exit 3"], { onExit: (child, ...rest) => resolve([child.exitCode, ...rest]) })
    ),
  "spawn argv0": () => outputOf(["sh", "-c", "echo $0"], { argv0: "x" }),
  "spawn maxBuffer": () => outputOf(["true"], { maxBuffer: 1 }),
  "spawn resourceUsage": () => Bun.spawn(["true"]).resourceUsage() && undefined,
  "spawn to a file": () => Bun.spawn(["true"], { stdout: Bun.file("log") }).exited,
  "spawn fourth stream": () => Bun.spawn(["true"], { stdio: [null, null, null, "pipe"] }).exited,
  "spawnSync": () => synced(["sh", "-c", "echo o; echo e >&2; exit 2"]),
  "spawnSync killed": () => synced(["sh", "-c", "kill $$"]),
  "spawnSync pid": () => typeof Bun.spawnSync(["true"]).pid,
  "spawnSync stdin": () => synced(["cat"], { stdin: new Uint8Array([97]) }),
  "spawnSync timeout": () => synced(["true"], { timeout: 9000 }),
  "which": () => [Bun.which("sh").endsWith("/sh"), Bun.which("no-such-program"), Bun.which("/bin/sh")],
  "which options": () => [Bun.which("sh", { PATH: "/none" }), Bun.which("./sh", { cwd: "/bin" })],
  "sleep until a date": async () => {
    const date = new Date(Date.now() + 20);
    await Bun.sleep(date);
    return Date.now() >= date - 5;
  },
  "env": () => Bun.env === process.env,
  "version": () => typeof Bun.version,
  "serve": () => Bun.serve.length >= 0,
  "argv": () => Bun.argv.length > 0,
};

const SCRIPTS = [
  "echo **/*.txt | tr ' ' '\\n' | sort",
  "echo *.none",
  "echo {a,b}c",
  "echo {1..3}",
  "echo -n a; echo 'a\\nb'",
  "echo $(echo a) `echo b` $NONE",
  "A=1; export B=2; sh -c 'echo $A $B'",
  "A='a  b'; printf '[%s]' $A",
  "false | true",
  "false; echo after",
  "false || echo or && echo and",
  "cat a.txt > b.txt; echo c >> b.txt; cat b.txt",
  "cd d/e && ls",
  "if [[ -f a.txt ]]; then echo yes; fi",
  "no-such-program",
  "exit 4",
  "mkdir -p x/y; touch x/y/z; cp a.txt x; mv x/a.txt x/b; rm -r x/y; ls x",
  "for a in 1; do echo $a; done",
];

const SHELL = {
  ...each("$", SCRIPTS, async (raw) => {
    const { stdout, exitCode } = await $`${{ raw }}`.nothrow().quiet();
    return [stdout.toString(), exitCode];
  }),
  "$ values": () => $`printf '[%s]' ${"a b; $(c) *"} ${["d", ["e"]]} ${1} ${""} ${null} ${undefined} ${true}`.text(),
  "$ values in quotes": () => $`printf '[%s]' "x ${"a'b"}" 'y ${'c"d'}'`.text(),
  "$ an object": () => $`echo ${{ a: 1 }}`.text(),
  "$ a file": () => $`cat < ${Bun.file("a.txt")}`.text(),
  "$ a buffer": () => $`cat < ${new Uint8Array([97])}`.text(),
  "$ an ArrayBuffer": () => $`cat < ${new Uint8Array([97]).buffer}`.text(),
  "$ json": () => $`echo [1]`.json(),
  "$ lines": async () => {
    const lines = [];
    for await (const line of $`printf 'a\nb\n'`.lines()) lines.push(line);
    return lines;
  },
  "$ encoding": async () => [await $`echo a`.text("base64"), (await $`echo a`.quiet()).text("hex")],
  "$ bytes": async () => [await $`echo`.bytes(), (await $`echo`.quiet()).bytes(), (await $`echo`.blob()).size],
  "$ cwd": () => $`ls`.cwd("d/e").text(),
  "$ missing cwd": () => $`ls`.cwd("none").nothrow().text(),
  "$ env": () => $`echo $A $HOME`.env({ A: "1" }).text(),
  "$ error": () =>
    $`sh -c 'echo o; exit 2'`.quiet().catch((error) => [
      error instanceof $.ShellError,
      error.name,
      error.message,
      error.exitCode,
      error.text(),
    ]),
  "$ is a promise": () => $`true` instanceof Promise,
  "$ escape": () => $`echo ${{ raw: $.escape("a'b $c") }}`.text(),
  "$ escape's spelling": () => $.escape("a b"),
  "$ braces": () => $.braces("{a,b}"),
  "$ Shell": () => typeof new $.Shell(),
};

const scanned = (pattern, options) => [...new Bun.Glob(pattern).scanSync(options)].sort();
const PATTERNS = ["*", "**", "**/*.txt", "d/**", "./*.txt", "{a,b}.*", "[!b].???", "!*.txt", ".*", "d/*/", "(a|b).txt"];
const PATHS = ["a.txt", "./a.txt", ".h", "d", "d/", "d/e/", "d/e/f.txt", "b.md", "(a|b).txt"];

const GLOBS = {
  ...each("Glob scan", PATTERNS, scanned),
  ...each("Glob match", PATTERNS, (pattern) => PATHS.filter((path) => new Bun.Glob(pattern).match(path))),
  "Glob match of an empty path": () => new Bun.Glob("*").match(""),
  "Glob dot": () => scanned("*", { dot: true }),
  "Glob folders": () => scanned("**", { cwd: "d", onlyFiles: false }),
  "Glob folders below": () => scanned("d/**", { onlyFiles: false }),
  "Glob absolute": () => scanned("*.txt", { absolute: true }).map((path) => path.replace(process.cwd(), "")),
  "Glob absolute pattern": () => scanned(`${process.cwd()}/*.txt`).map((path) => path.replace(process.cwd(), "")),
  "Glob links": () => {
    fs.symlinkSync("a.txt", "l.txt");
    fs.symlinkSync("d", "m");
    return [scanned("**/*.txt"), scanned("**/*.txt", { followSymlinks: true })];
  },
  "Glob missing folder": () => scanned("*", "none"),
  "Glob broken links": () => scanned("*.txt", { throwErrorOnBrokenSymlink: true }),
  "Glob async": async () => (await new Bun.Glob("*").scan("d/e").next()).value,
};

const SQLITE = {
  ...each("sqlite binds", [5, -0, 1.5, 2 ** 40, 2 ** 52, 7n, true, null, undefined, NaN, "s"], (value) => {
    return selected("select typeof(?1) as type, cast(?1 as text) as text", value);
  }),
  "sqlite blob": () => selected("select ? as a", new Uint8Array([1])),
  "sqlite date": () => selected("select ? as a, ? as b", 1, new Date(0)),
  "sqlite array": () => selected("select ? as a, ? as b", [1, 2]),
  "sqlite too few": () => selected("select ?, ?", 1),
  "sqlite too many": () => selected("select ?", 1, 2),
  "sqlite none": () => selected("select ? as a"),
  "sqlite no parameters": () => selected("select '?' as \"?\" -- ?", 1),
  "sqlite numbered": () => selected("select ?2 as a, ?1 as b, ? as c", 1, 2, 3),
  "sqlite names": () => selected("select $a as a, :b as b, @c as c", { $a: 1, ":b": 2, $other: 3 }),
  "sqlite names by position": () => selected("select $a as a, ? as b, $a as c", 1, 2),
  "sqlite bare names": () => selected("select $a as a", { a: 1 }),
  "sqlite strict": () => table({ strict: true }).query("select $a as a").get({ a: 1 }),
  "sqlite strict and missing": () => table({ strict: true }).query("select $a as a").get({ b: 1 }),
  "sqlite values again": () => {
    const query = table().prepare("select ? as a", [1]);
    return [query.get(), query.get(2), query.get(), String(query)];
  },
  "sqlite rows": () => {
    const query = table().query("select * from t");
    return [query.all(), query.values(), [...query], query.columnNames, query.paramsCount];
  },
  "sqlite no row": () => selected("select * from t where a = 9"),
  "sqlite large number": () => selected("select 9007199254740993 as a"),
  "sqlite safeIntegers": () => table({ safeIntegers: true }).query("select 9007199254740993 as a").get(),
  "sqlite as": () => table().query("select * from t").as(Map).get() instanceof Map,
  "sqlite run": () => {
    const db = table();
    return [db.run("insert into t values (?, ?)", 3, 4), db.exec("delete from t"), db.query("select 1").run()];
  },
  "sqlite several statements": () => {
    const db = table();
    db.run("insert into t values (?, 0); delete from t where a = 1", [3]);
    return db.query("select a from t").values();
  },
  "sqlite transaction": () => {
    const db = table();
    const fail = db.transaction(() => (db.run("delete from t"), JSON.parse("")));
    const result = db.transaction((a) => {
      db.run("insert into t values (?, 0)", a);
      try {
        fail();
      } catch {
        return db.inTransaction;
      }
    }).immediate(3);
    return [result, db.query("select a from t").values()];
  },
  "sqlite constraint": () => {
    const db = table();
    db.run("create unique index i on t (a)");
    db.run("insert into t values (1, 1);");
  },
  "sqlite constraint in a script": () => table().run("create unique index i on t (a); insert into t values (1, 1)"),
  "sqlite syntax": () => table().query("selec"),
  "sqlite foreign keys": () => selected("pragma foreign_keys"),
  "sqlite file": () => {
    new Database("x.db", { create: true }).run("create table t (a)");
    return Database.open("x.db", { readonly: true }).run("insert into t values (1)");
  },
  "sqlite not created": () => new Database("x.db", { create: false, readwrite: true }).filename,
  "sqlite readwrite": () => new Database("x.db", { readwrite: true }).filename,
  "sqlite flags": () => new Database("x.db", 6).filename,
  "sqlite closed": () => {
    const db = table();
    db.close();
    return db.query("select 1").get();
  },
  "sqlite serialize": () => table().serialize().length > 0,
  "sqlite columnTypes": () => table().query("select 1").columnTypes,
};

const LOADER = {
  "import data": () => [text, toml, yaml],
  "import JSONC": () => jsonc,
  "import.meta": () => [import.meta.file, import.meta.dir === __dirname, import.meta.path === __filename],
  "import.meta.env": () => import.meta.env === process.env,
  "require": () => [require("path").sep, import.meta.require("./data.toml").a],
  "import bun:ffi": async () => typeof await import("bun:ffi"),
};

const START = { "a.txt": "one", "bom.json": "\uFEFF1", ".h": "", "d/e/f.txt": "" };

function show(_key, value) {
  if (value === undefined || typeof value === "bigint") return `${typeof value} ${value}`;
  return value instanceof Uint8Array ? `bytes ${value.join()}` : value;
}

/** The result of each row, as JSON. Runtimes word their errors differently, so only slash's refusals keep their text. */
export async function runRows() {
  const results = {};
  const top = process.cwd();
  for (const [name, row] of Object.entries({ ...FILES, ...PROCESSES, ...SHELL, ...GLOBS, ...SQLITE, ...LOADER })) {
    process.chdir(fs.mkdtempSync(`${top}/row`));
    fs.mkdirSync("d/e", { recursive: true });
    for (const [path, content] of Object.entries(START)) fs.writeFileSync(path, content);
    try {
      results[name] = JSON.stringify(await row(), show);
    } catch (error) {
      const isRefusal = /not available in slash|only Bun has/.test(error.message);
      const code = /^(E[A-Z]+|SQLITE_\w+)$/.test(error.code) ? ` ${error.code}` : "";
      results[name] = isRefusal
        ? `refused: ${error.message.split("\n")[0]}`
        : `throws${code}, and a.txt has ${read("a.txt")}`;
    }
  }
  process.chdir(top);
  return JSON.stringify(results, null, 2);
}
