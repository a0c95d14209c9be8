/** The rows that slash refuses, each with what its error must name. */
export const REFUSED = {
  "file in a Response": "Bun.file() as a Blob",
  "file type": "Bun.file().type",
  "file slice": "Bun.file().slice",
  "file writer": "Bun.file().writer",
  "file by descriptor": "file descriptor",
  "write to Bun.stdout": "Bun.stdout",
  "spawn argv0": "argv0",
  "spawn maxBuffer": "maxBuffer",
  "spawn resourceUsage": "resourceUsage",
  "spawn to a file": "to a file",
  "spawn fourth stream": "fourth stream",
  "spawnSync pid": "pid",
  "spawnSync stdin": "stdin",
  "spawnSync timeout": "timeout",
  "serve": "Bun.serve",
  "argv": "Bun.argv",
  "$ a buffer": "buffer",
  "$ an ArrayBuffer": "buffer",
  "$ braces": "Bun.$.braces",
  "$ Shell": "Bun.$.Shell",
  "Glob scan !*.txt": 'starts with "!"',
  "Glob broken links": "throwErrorOnBrokenSymlink",
  "sqlite flags": "numeric flags",
  "sqlite serialize": "serialize",
  "sqlite columnTypes": "columnTypes",
  "import bun:ffi": "bun:ffi",
};

const BASH = "the script runs in the system's shell, and not in Bun's own";

/** The rows in which slash gives another result than Bun: that result, and why. docs/tools.md links here. */
export const DIFFERENT = {
  "version": ['"undefined"', "code reads this to learn whether all of Bun is there"],
  "$ echo *.none": ['["*.none\\n",0]', BASH],
  "$ echo {1..3}": ['["1 2 3\\n",0]', BASH],
  "$ A='a  b'; printf '[%s]' $A": ['["[a][b]",0]', BASH],
  "$ no-such-program": ['["",127]', BASH],
  "$ for a in 1; do echo $a; done": ['["1\\n",0]', BASH],
  "$ escape's spelling": [`"'a b'"`, BASH],
  "Glob match of an empty path": ["false", "the library takes no empty path"],
  "sqlite constraint in a script": [
    "throws SQLITE_ERROR, and a.txt has one",
    "the runtime gives no code for an error in a text of several statements",
  ],
};
