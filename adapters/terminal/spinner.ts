// The spinner is slash's own, because clack's takes over stdin.
import { canRedraw, showStatus } from "./output.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
/** The frames before this one are not drawn, so that quick work shows no spinner. */
const FIRST_VISIBLE_FRAME = 4;

/** The work that is under way, oldest first. All tasks share one spinner. */
const tasks: { label: string }[] = [];
let timer: ReturnType<typeof setInterval> | undefined;

function drawFrame(frame: number): void {
  const count = tasks.length > 1 ? `(${tasks.length} running) ` : "";
  showStatus(`${FRAMES[frame % FRAMES.length]} ${count}${tasks[0]!.label}`);
}

function startSpinning(): void {
  let frame = 0;
  timer = setInterval(() => {
    frame++;
    if (frame >= FIRST_VISIBLE_FRAME) drawFrame(frame);
  }, FRAME_MS);
}

/**
 * Waits for `work`, and shows a spinner if the wait is long. Work that is given as a function can stop the spinner
 * early. The spinner never touches stdin, which may belong to a pager.
 */
export async function withSpinner<T>(label: string, work: Promise<T> | ((stop: () => void) => Promise<T>)): Promise<T> {
  const task = { label };
  if (canRedraw(Deno.stderr)) {
    tasks.push(task);
    if (tasks.length === 1) startSpinning();
  }

  function stop(): void {
    if (!tasks.includes(task)) return;
    tasks.splice(tasks.indexOf(task), 1);
    if (!tasks.length) clearInterval(timer);
    showStatus("");
  }
  try {
    return await (typeof work === "function" ? work(stop) : work);
  } finally {
    stop();
  }
}
