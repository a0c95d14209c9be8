import { canRedraw, showStatus } from "./output.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const [FRAME_MS, QUIET_FRAMES] = [100, 4];

const running: { label: string }[] = [];
let timer: ReturnType<typeof setInterval> | undefined;

/** Shows what slash is waiting for once that is slow. It never touches stdin, which may belong to a pager. */
export async function withSpinner<T>(label: string, work: Promise<T>): Promise<T> {
  if (!canRedraw(Deno.stderr)) return await work;
  const task = { label };
  let frame = 0;
  if (running.push(task) === 1) {
    timer = setInterval(() => {
      const more = running.length > 1 ? `(${running.length} running) ` : "";
      if (++frame >= QUIET_FRAMES) showStatus(`${FRAMES[frame % FRAMES.length]} ${more}${running[0]!.label}`);
    }, FRAME_MS);
  }
  try {
    return await work;
  } finally {
    running.splice(running.indexOf(task), 1);
    if (!running.length) clearInterval(timer);
    showStatus("");
  }
}
