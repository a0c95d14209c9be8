// The spinner is slash's own, because clack's takes over stdin.
import { delay } from "../process/time.ts";
import { canRedraw, showStatus } from "./output.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
/** The frames before this one are not drawn, so that quick work shows no spinner. */
const FIRST_VISIBLE_FRAME = 4;

/** The work that is under way, oldest first. All tasks share one spinner. */
const tasks: { label: string }[] = [];
/** Counts the times that the spinner has stopped, so that a loop can tell when it is no longer wanted. */
let stops = 0;

function drawFrame(frame: number): void {
  const count = tasks.length > 1 ? `(${tasks.length} running) ` : "";
  showStatus(`${FRAMES[frame % FRAMES.length]} ${count}${tasks[0]!.label}`);
}

/** This does without `setInterval`, whose first use loads several of Node's modules. */
async function spin(): Promise<void> {
  const stopsAtStart = stops;
  await delay(FRAME_MS * FIRST_VISIBLE_FRAME);
  for (let frame = FIRST_VISIBLE_FRAME; stops === stopsAtStart; frame++) {
    drawFrame(frame);
    await delay(FRAME_MS);
  }
}

/**
 * Waits for `work`, and shows a spinner if the wait is long. Work that is given as a function can stop the spinner
 * early. The spinner never touches stdin, which may belong to a pager.
 */
export async function withSpinner<T>(label: string, work: Promise<T> | ((stop: () => void) => Promise<T>)): Promise<T> {
  const task = { label };
  if (canRedraw(Deno.stderr)) {
    tasks.push(task);
    if (tasks.length === 1) spin();
  }

  function stop(): void {
    if (!tasks.includes(task)) return;
    tasks.splice(tasks.indexOf(task), 1);
    if (!tasks.length) stops++;
    showStatus("");
  }
  try {
    return await (typeof work === "function" ? work(stop) : work);
  } finally {
    stop();
  }
}
