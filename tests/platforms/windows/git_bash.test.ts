import { it } from "node:test";
import { DENO, RUN_BUNDLE, windowsProject } from "../wine.ts";

const here = windowsProject({ "/review": "Review $ARGUMENTS", "/c/notes": "Notes.", "a.txt": "A." });
const root = here.root.replaceAll("\\", "/").replace("C:", "/c");

/** Calls slash as the launcher does from Git Bash, with the arguments as they were typed. */
const asTyped = (args, cwd) => here.call(args, { cwd, env: { MSYSTEM: "MINGW64" } });

/** Calls slash with no launcher, so that Git Bash rewrites the arguments. */
const rewritten = (words) => here.bash(`exec ${[DENO, ...RUN_BUNDLE].map((word) => `'${word}'`).join(" ")} ${words}`);

it("slash's own paths may be written as Git Bash writes them", () => {
  const file = `${root}/.opencode/commands/review.md`;
  asTyped(["-C", root, "review", "it"], "~/").prints("Review it");
  asTyped(["run", file, "it"]).prints("Review it");
  asTyped(["show", file]).prints(/review/);
  asTyped(["check", "--json", file]).prints(/./);
  asTyped(["trust", root], "~/").prints(/^/).says(/^(?!.*error)/);
  asTyped(["review", `@${root}/a.txt`]).prints('Review <file path="a.txt">\nA.\n</file>');
});

it("list and show take a folder as Git Bash writes it", () => {
  asTyped(["list", root], "~/").prints(/^review\t/m);
  asTyped(["show", root], "~/").prints(/holds +2 commands/);
});

it("a folder that only Git Bash knows is looked up", () => {
  asTyped(["-C", "/etc", "--json", "list"]).prints("[]");
});

it("a command's name and its arguments stay as typed", () => {
  asTyped(["/review", "/api/users", "/c/x"]).prints("Review /api/users /c/x");
  asTyped(["run", "/c/notes"]).prints("Notes.");
  asTyped(["run", "/review a.md"]).prints("Review a.md");
});

it("outside Git Bash, /c is an ordinary folder", () => {
  here.slash("-C", root, "review").fails(2, /cannot go to/);
});

it("with no launcher, a rewritten name or argument is refused, with the cause and the remedy", () => {
  rewritten("/review").fails(2, /Git Bash has turned .* "C:\/Git\/review"; leave the \/ off .* MSYS2_ARG_CONV_EXCL/);
  rewritten("run '/review a.md'").fails(2, /Git Bash has turned/);
  rewritten("review /api/users").fails(2, /Git Bash has turned .* "C:\/Git\/api\/users"; put MSYS2_ARG_CONV_EXCL/);
  rewritten(`run ${root}/.opencode/commands/review.md it`).prints("Review it");
});
