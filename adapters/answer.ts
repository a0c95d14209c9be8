import type { Asking, Found, Moment, Question } from "../core/ask.ts";
import { type Context, warn } from "./context.ts";
import { inspectPath, listFolder, readText, systemReason } from "./files.ts";

function now(): Moment {
  const date = new Date();
  const ahead = -date.getTimezoneOffset();
  const local = new Date(date.getTime() + ahead * 60_000).toISOString().slice(0, 19).replace("T", " ");
  const zone = `${ahead < 0 ? "-" : "+"}${new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16)}`;
  return { local: `${local} ${zone}`, iso: date.toISOString(), id: crypto.randomUUID() };
}

function listOrWarn(path: string, context: Context): unknown {
  try {
    return listFolder(path);
  } catch (error) {
    warn(context, `${path} cannot be listed: ${systemReason(error)}`);
    return [];
  }
}

function reply(question: Question, context: Context, inspected: Map<string, Found | null>): unknown {
  switch (question.kind) {
    case "inspect":
      if (!inspected.has(question.path)) inspected.set(question.path, inspectPath(question.path));
      return inspected.get(question.path);
    case "list":
      return listOrWarn(question.path, context);
    case "read":
      return readText(question.path);
    case "trusted":
      return import("./trust.ts").then(({ isTrusted }) => isTrusted(context, question.project));
    case "permit":
      return import("./trust.ts").then(({ permit }) => permit(context, question.project, question.reasons));
    case "git":
      return import("./git.ts").then(({ askGit }) => askGit(question));
    case "warn":
      return warn(context, question.message);
    case "moment":
      return now();
    case "load":
      return question.load();
  }
}

/** Runs a part of the core to its end, answering what it asks. */
export async function answer<T>(asking: Asking<T>, context: Context): Promise<T> {
  const inspected = new Map<string, Found | null>();
  let step = asking.next();
  while (!step.done) {
    const value = reply(step.value, context, inspected);
    step = value instanceof Promise
      ? await value.then((result) => asking.next(result), (error) => asking.throw(error))
      : asking.next(value);
  }
  return step.value;
}
