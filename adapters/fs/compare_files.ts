import { Buffer } from "node:buffer";

function canRun({ mode }: Deno.FileInfo): boolean {
  return ((mode ?? 0) & 0o100) !== 0;
}

/** Whether two files have the same bytes and the same run bit. One that cannot be read is like no other. */
export function areAlike(first: string, second: string): boolean {
  try {
    const firstInfo = Deno.statSync(first);
    const secondInfo = Deno.statSync(second);
    if (firstInfo.size !== secondInfo.size || canRun(firstInfo) !== canRun(secondInfo)) return false;
    return Buffer.compare(Deno.readFileSync(first), Deno.readFileSync(second)) === 0;
  } catch {
    return false;
  }
}
