import { answer } from "../../../adapters/answer.ts";
import { readText } from "../../../adapters/fs/files.ts";
import type { ChildProcess } from "../../../adapters/plugins/child_process.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { Failure, messageOf } from "../../../core/base/failure.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import type { CodeFile, ConversationEvent } from "../../../core/model/code/plugin_protocol.ts";
import { codeFilesOf } from "../../../core/plugins/code_files.ts";
import { mayListen } from "../../../core/plugins/may_listen.ts";
import { type Context, requireNoWarnings, withoutWarnings } from "../context.ts";
import { callCode } from "./call_code.ts";
import { currentSession, loadCode } from "./load_code.ts";
import { sendLiveRouting } from "./start_child.ts";

/** Sends a message and returns the answer, or null if the turn did not come to its end. */
type Send = (text: string) => Promise<string | null>;

function fileMayListen({ path }: CodeFile): boolean {
  const file = readText(path);
  return !("text" in file) || mayListen(file.text);
}

/** All the mods if any of them may listen, and otherwise none, so that no process is started for nothing. */
async function modsToLoad(context: Context): Promise<readonly CodeFile[]> {
  // `--from` chooses where a command comes from, and does not switch the mods off.
  const hosts = HOSTS.filter(({ code }) => code?.hasEvents);
  const { files } = await answer(codeFilesOf(hosts, context.workspace), withoutWarnings(context));
  return files.some(fileMayListen) ? files : [];
}

async function fireIn(child: ChildProcess, event: ConversationEvent, context: Context): Promise<string | null> {
  const code = { child, label: `a mod's handler of ${event.name}`, seconds: LIMITS.modSeconds };
  return await callCode(code, "fireEvent", event, context);
}

/** A conversation opens and closes whatever its handlers do, so their failure is only a warning. */
async function notify(child: ChildProcess, event: ConversationEvent, context: Context): Promise<void> {
  await fireIn(child, event, context).catch((error) => warn(context, messageOf(error)));
}

/** Waits for what mods are still asking the agent, as after a command that forks, sends and returns at once. */
export async function finishSideQuestions(context: Context): Promise<void> {
  const child = await currentSession(context)?.childWithMods();
  if (!child) return;
  const code = { child, label: "a mod's side question", seconds: LIMITS.runSeconds };
  await callCode(code, "finishSideQuestions", null, context);
}

/** Tells the mods about one conversation and its turns, and does what their handlers ask for. */
export class ModEvents {
  #files: readonly CodeFile[] = [];
  /** The process that has been told that the conversation is open. */
  #child: ChildProcess | null = null;

  async open(reason: "startup" | "reload", context: Context): Promise<void> {
    this.#files = await modsToLoad(context);
    if (!this.#files.length) return;
    const { child } = await loadCode(this.#files, context);
    this.#child = child;
    await notify(child, { name: "conversation_open", reason }, context);
  }

  async close(reason: "quit" | "reload", context: Context): Promise<void> {
    const child = this.#child;
    this.#child = null;
    if (!child || !await child.responds()) return;
    sendLiveRouting(child, context);
    await notify(child, { name: "conversation_close", reason }, context);
  }

  /** Takes a turn, and then any more that the handlers ask for. */
  async takeTurns(firstText: string, send: Send, context: Context): Promise<void> {
    let text = firstText;
    for (let count = 0; count <= LIMITS.modTurns; count++) {
      const rewritten = await this.#fire({ name: "turn_start", text }, context);
      const reply = await send(rewritten ?? text);
      if (reply === null || context.signal?.aborted) return;
      const next = await this.#fire({ name: "turn_end", text: reply }, context);
      if (next === null) return;
      text = next;
    }
    throw new Failure(`a mod's handler of turn_end went past the limit of ${LIMITS.modTurns} more turns in a row`);
  }

  async #fire(event: ConversationEvent, context: Context): Promise<string | null> {
    if (!this.#files.length) return null;
    // The warnings of loading were shown when the conversation opened.
    const { child, warnings } = await loadCode(this.#files, withoutWarnings(context));
    if (child !== this.#child) {
      // The earlier process was lost, and the mods in this one have started afresh. One of them may now be missing.
      for (const message of warnings) warn(context, message);
      this.#child = child;
      await notify(child, { name: "conversation_open", reason: "reload" }, context);
    }
    const text = await fireIn(child, event, context);
    requireNoWarnings(context);
    return text;
  }
}
