// Runs a script with arguments on Windows: run_script.ts BASH FILE WORD…
// Git's bash would drop the apostrophes and expand the wildcards on its own command line, so the words go in a variable.
const [bash, ...words] = Deno.args;
const line = `. ${words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ")}`;
const child = new Deno.Command(bash, { args: ["-c", 'eval "$TEST_LINE"'], env: { TEST_LINE: line } }).spawn();
Deno.exit((await child.status).code);
