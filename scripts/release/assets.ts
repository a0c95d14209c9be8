// The files of a release: a binary for each platform, the two installers, and the list of their sums.
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const INSTALLERS = ["install.sh", "install.ps1"];
const SUMS = "SHA256SUMS";
/** An address goes between single quotes in both installers, so it may have no character that could end them. */
const PLAIN_URL = /^https?:\/\/[\w.:/~%+-]+$/;

/** Copies a binary for this platform into `folder`, under the name that the installers ask for. Gives that name. */
export function addBinary(binary: string, folder: string): string {
  const name = `slash-${Deno.build.target}${Deno.build.os === "windows" ? ".exe" : ""}`;
  mkdirSync(folder, { recursive: true });
  copyFileSync(binary, join(folder, name));
  return name;
}

/** Adds the installers, which will download from `url`, and then the sums of all the files. Gives the list of sums. */
export function finish(url: string, folder: string): string {
  if (!PLAIN_URL.test(url)) throw new Error(`${JSON.stringify(url)} is not a plain http or https address`);
  if (!readdirSync(folder).some((name) => name.startsWith("slash-"))) throw new Error(`${folder} has no binary`);

  for (const name of INSTALLERS) {
    const script = readFileSync(join(import.meta.dirname!, name), "utf8");
    writeFileSync(join(folder, name), script.replace("published_url=''", `published_url='${url}'`));
  }

  const sumOf = (name: string) => createHash("sha256").update(readFileSync(join(folder, name))).digest("hex");
  const names = readdirSync(folder).filter((name) => name !== SUMS).sort();
  const list = names.map((name) => `${sumOf(name)}  ${name}\n`).join("");
  writeFileSync(join(folder, SUMS), list);
  return list;
}
