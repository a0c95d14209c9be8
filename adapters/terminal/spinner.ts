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
 * Shows a spinner until `stop` is called, which may happen more than once. The spinner never touches stdin, which
 * may belong to a pager.
 */
export function startSpinner(label: string): { stop(): void } {
  if (!canRedraw(Deno.stderr)) return { stop() {} };
  const task = { label };
  tasks.push(task);
  if (tasks.length === 1) startSpinning();

  function stop(): void {
    if (!tasks.includes(task)) return;
    tasks.splice(tasks.indexOf(task), 1);
    if (!tasks.length) clearInterval(timer);
    showStatus("");
  }
  return { stop };
}

/** Waits for `work`, and shows a spinner if the wait is long. */
export async function withSpinner<T>(label: string, work: Promise<T>): Promise<T> {
  const spinner = startSpinner(label);
  try {
    return await work;
  } finally {
    spinner.stop();
  }
}
