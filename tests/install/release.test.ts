// The steps of a release, and its installers against a server on loopback. The binary is dist/slash, which must be built.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { condaProgram } from "../../scripts/build.ts";
import { addBinary, finish } from "../../scripts/release/assets.ts";
import { link, project, ROOT, runClean, script } from "../support/project.ts";

const BINARY = path.join(ROOT, "dist", "slash");
const LINUX = `slash-${Deno.build.target}`;
const WINDOWS = "slash-x86_64-pc-windows-msvc.exe";
const OTHERS = [
  "slash-x86_64-unknown-linux-gnu",
  "slash-aarch64-unknown-linux-gnu",
  "slash-x86_64-apple-darwin",
  "slash-aarch64-apple-darwin",
];
const FOLDER = "~/.local/bin";
const PWSH = await condaProgram("powershell", "7.5.4", "pwsh");

/** Stands in for a binary: it gives its asset's name as its version, and otherwise shows what it was started with. */
const standIn = (name) =>
  `#!/bin/sh
[ "$1" = --version ] && echo "slash ${name}" && exit
echo "$MSYS2_ARG_CONV_EXCL|$SLASH_SAVED_MSYS2_ARG_CONV_EXCL|$#|$1"
`;

const release = (...args) =>
  runClean(Deno.execPath(), ["task", "--quiet", "release", ...args], { cwd: ROOT, env: Deno.env.toObject() });

/** Runs a test with a release on a server. As on GitHub, each address leads on to another. */
function withRelease(test) {
  return async () => {
    const here = project();
    const assets = here.at("../release");
    const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
      const [, folder, name] = new URL(request.url).pathname.split("/");
      if (folder === "v1") return Response.redirect(new URL(`/files/${name}`, request.url));
      const file = path.join(assets, name);
      if (folder !== "files" || !fs.existsSync(file)) return new Response("Not Found", { status: 404 });
      return new Response(fs.readFileSync(file), { headers: { "content-type": "application/octet-stream" } });
    });
    const url = `http://127.0.0.1:${server.addr.port}/v1`;
    for (const name of [...OTHERS, WINDOWS]) here.write({ [`../release/${name}`]: standIn(name) });
    finish(url, assets);

    // The server answers only while this process is not blocked, so the installer is awaited.
    async function run(program, args, env) {
      const options = { args, cwd: here.root, env: { ...here.env, ...env }, clearEnv: true, stdin: "null" };
      const { code, stdout, stderr } = await new Deno.Command(program, options).output();
      return { status: code, output: new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr) };
    }
    const sh = (env = {}, line = `curl -fsSL ${url}/install.sh | sh`) => run("/bin/sh", ["-c", line], env);
    // Windows runs any file named .exe. Here the download needs permission, which it gets when its sum is taken.
    const allowRunning = `function Get-FileHash($Algorithm, $LiteralPath) {
      chmod +x $LiteralPath; Microsoft.PowerShell.Utility\\Get-FileHash -Algorithm $Algorithm -LiteralPath $LiteralPath
    }`;
    const pwsh = (env = {}, line = `irm ${url}/install.ps1 | iex`) =>
      run(PWSH, ["-NoProfile", "-Command", `$ErrorView = 'NormalView'; ${allowRunning}; ${line}`], {
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
        POWERSHELL_TELEMETRY_OPTOUT: "1",
        POWERSHELL_UPDATECHECK: "Off",
        ...env,
      });
    try {
      await test({ here, assets, url, sh, pwsh });
    } finally {
      await server.shutdown();
    }
  };
}

function assertEnds({ status, output }, expectedStatus, expected) {
  assert.equal(status, expectedStatus, output);
  assert.match(output, expected);
}

const uname = (system, processor) => script(`[ "$1" = -s ] && echo ${system} || echo ${processor}`);

it("the smoke test passes the binary, but not under another tag", () => {
  assert.match(release("smoke", BINARY).stdout, /^9 passed, 0 failed$/m);
  const { status, stdout } = release("smoke", BINARY, "v0.0.1");
  assert.equal(status, 1);
  assert.match(stdout, /^FAILED the version of the tag v0\.0\.1[^]*^8 passed, 1 failed$/m);
});

it("the smoke test fails a program that only succeeds, or that keeps a cache where others can write", () => {
  const here = project({ "silent": script(': > "${TMPDIR:-.}/code.cache"') });
  const { status, stdout } = release("smoke", here.at("silent"));
  assert.equal(status, 1);
  assert.match(stdout, /^0 passed, 9 failed$/m);
});

it("a release has the binary, the installers, and sums that sha256sum accepts", () => {
  const here = project({ "slash": "A binary" });
  assert.equal(release("add", here.at("slash"), here.at("out")).stdout, `${LINUX}\n`);
  assert.equal(release("finish", "https://example.com/v1", here.at("out")).status, 0);
  here.shell("cd out && sha256sum -c SHA256SUMS").prints(`install.ps1: OK\ninstall.sh: OK\n${LINUX}: OK`);
});

it("a release needs a binary, and an address that stays text in a script", () => {
  const here = project();
  assert.throws(() => finish("https://example.com/v1", here.root), /has no binary/);
  assert.throws(() => finish("https://example.com/a'b", here.root), /not a plain/);
});

it(
  "install.sh replaces an earlier slash with a binary that works",
  withRelease(async ({ here, assets, url, sh }) => {
    addBinary(BINARY, assets);
    finish(url, assets);
    here.write({ [`${FOLDER}/slash`]: "Earlier" });
    assertEnds(await sh(), 0, /^Installed slash \d\S+ as .*\/\.local\/bin\/slash\n.*bin is not on PATH/);
    assert.match(release("smoke", here.at(`${FOLDER}/slash`)).stdout, /^9 passed, 0 failed$/m);
    assert.deepEqual(fs.readdirSync(here.at(FOLDER)).filter((name) => name !== ".slash"), ["slash"]);
  }),
);

it(
  "install.sh says nothing of PATH when its slash is found, and names one that hides it",
  withRelease(async ({ here, sh }) => {
    assertEnds(await sh({ PATH: `${here.at(FOLDER)}:${here.env.PATH}` }), 0, /^Installed .*\n$/);
    assertEnds(await sh({ PATH: `${here.env.PATH}:${here.at(FOLDER)}` }), 0, /Another slash comes first/);
  }),
);

it(
  "install.sh works with wget and shasum, and with neither sum program installs nothing",
  withRelease(async ({ here, assets, sh }) => {
    const find = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
    const add = (...names) => names.forEach((name) => here.write({ [`few/${name}`]: link(find(name)) }));
    const install = () => sh({ PATH: here.at("few") }, `/bin/sh ${assets}/install.sh`);
    add("uname", "mkdir", "mktemp", "rm", "chmod", "mv");
    assertEnds(await install(), 1, /needs curl or wget/);
    add("wget");
    assertEnds(await install(), 1, /needs sha256sum or shasum/);
    assert.deepEqual(fs.readdirSync(here.at(FOLDER)), []);
    add("shasum");
    assertEnds(await install(), 0, /^Installed/);
  }),
);

for (
  const [system, processor, more, status, expected] of [
    ["Linux", "x86_64", {}, 0, /slash-x86_64-unknown-linux-gnu as/],
    ["Linux", "aarch64", {}, 0, /slash-aarch64-unknown-linux-gnu as/],
    ["Darwin", "arm64", {}, 0, /slash-aarch64-apple-darwin as/],
    ["Darwin", "x86_64", {}, 0, /slash-x86_64-apple-darwin as/],
    ["Darwin", "x86_64", { "bin/sysctl": script("echo 1") }, 0, /slash-aarch64-apple-darwin as/],
    ["Linux", "x86_64", { "bin/ldd": script("echo 'musl libc (x86_64)' >&2; exit 1") }, 1, /needs glibc/],
    ["Linux", "riscv64", {}, 1, /no build for the processor riscv64\n$/],
    ["FreeBSD", "amd64", {}, 1, /no build for the system FreeBSD\n$/],
  ]
) {
  it(
    `install.sh on ${system}, ${processor}: ${expected.source}`,
    withRelease(async ({ here, sh }) => {
      here.write({ "bin/uname": uname(system, processor), ...more });
      assertEnds(await sh(), status, expected);
      assert.equal(here.exists(`${FOLDER}/slash`), status === 0);
    }),
  );
}

it(
  "install.sh does nothing when its own download is cut short",
  withRelease(({ here }) => {
    const text = here.read("../release/install.sh");
    for (let end = 0; end < text.lastIndexOf("}"); end += 37) {
      runClean("/bin/sh", ["-c", text.slice(0, end)], { env: { ...here.env, SLASH_RELEASE_URL: "file:///nowhere" } });
      assert.deepEqual(fs.readdirSync(here.home), [], `after ${end} characters`);
    }
  }),
);

it(
  "install.sh leaves a folder named slash alone",
  withRelease(async ({ here, sh }) => {
    here.write({ [`${FOLDER}/slash/notes`]: "Mine" });
    assertEnds(await sh(), 1, /slash is a folder/);
  }),
);

const FAULTS = {
  "a bad sum": [(asset) => fs.appendFileSync(asset, "\n"), /does not match its sum/],
  "a missing asset": [(asset) => fs.rmSync(asset), /cannot download \S+slash-/],
  "a missing SHA256SUMS": [(_asset, sums) => fs.rmSync(sums), /cannot download \S+SHA256SUMS/],
  "a missing line in SHA256SUMS": [
    (asset, sums) => fs.writeFileSync(sums, fs.readFileSync(sums, "utf8").replace(path.basename(asset), "$&.zip")),
    /SHA256SUMS has no line for slash-/,
  ],
  "a binary that does not run": [(asset, _sums, url) => {
    fs.writeFileSync(asset, "#!/bin/sh\nexit 1\n");
    finish(url, path.dirname(asset));
  }, /does not run on this system/],
};

for (
  const [installer, shell, asset, program] of [
    ["install.sh", "sh", LINUX, "slash"],
    ["install.ps1", "pwsh", WINDOWS, "slash.exe"],
  ]
) {
  for (const [fault, [spoil, message]] of Object.entries(FAULTS)) {
    it(
      `${installer} keeps an earlier slash, given ${fault}`,
      withRelease(async ({ here, assets, url, ...shells }) => {
        here.write({ [`${FOLDER}/${program}`]: "Earlier" });
        spoil(path.join(assets, asset), path.join(assets, "SHA256SUMS"), url);
        assertEnds(await shells[shell](), 1, message);
        assert.deepEqual(fs.readdirSync(here.at(FOLDER)), [program]);
        assert.equal(here.read(`${FOLDER}/${program}`), "Earlier");
      }),
    );
  }

  it(
    `${installer} from a checkout needs an address, and takes any folder`,
    withRelease(async ({ here, url, ...shells }) => {
      const file = path.join(ROOT, "scripts", "release", installer);
      const line = shell === "sh" ? `sh '${file}'` : `& '${file}'`;
      assertEnds(await shells[shell]({}, line), 1, /set SLASH_RELEASE_URL/);
      const folder = "my [own] $tools";
      assertEnds(await shells[shell]({ SLASH_RELEASE_URL: `${url}/`, SLASH_INSTALL_DIR: folder }, line), 0, /^Inst/);
      assert.equal(here.read(`${folder}/${program}`), standIn(asset));
    }),
  );

  it(
    `on Windows, ${installer} adds a script that stops Git Bash from rewriting arguments`,
    withRelease(async ({ here, ...shells }) => {
      here.write({ "bin/uname": uname("MINGW64_NT-10.0", "x86_64"), [`${FOLDER}/slash.exe`]: "Earlier" });
      assertEnds(await shells[shell](), 0, /^Installed slash slash-x86_64-pc-windows-msvc.exe as .*\n.* not on PATH/);
      assert.deepEqual(fs.readdirSync(here.at(FOLDER)).sort(), ["slash", "slash.exe"]);
      here.shell(`sh ${FOLDER}/slash '/review a'`).prints("*||1|/review a");
      here.shell(`MSYS2_ARG_CONV_EXCL=/x sh ${FOLDER}/slash /review`).prints("*|=/x|1|/review");
    }),
  );
}

it("`task compile` tells Deno's runtime to keep out of the temporary folder", () => {
  const binary = project().at("slash");
  // Deno stands in for the runtime that would be downloaded, so this binary can be read but not run.
  const env = { ...Deno.env.toObject(), DENORT_BIN: Deno.execPath() };
  const { status, stderr } = runClean(Deno.execPath(), ["task", "compile", "--output", binary], { cwd: ROOT, env });
  assert.equal(status, 0, stderr);
  assert.ok(fs.readFileSync(binary).includes('"self_extracting":"'));
});
