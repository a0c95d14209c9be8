import type { Asking } from "../../base/questions.ts";
import type { Entry } from "../../model/entry.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type NewNames, withNewNames } from "../mentions.ts";
import { keyOf } from "../originals/choose_originals.ts";
import type { Converted } from "./convert_command.ts";
import { draftCopy, type DraftRequest } from "./draft_copy.ts";
import type { Part } from "./parts.ts";

/** A draft, and the parts of the template as they were before and after their mentions were respelt. */
interface KeptDraft {
  readonly draft: Converted;
  readonly parts: readonly Part[];
  readonly respelt: readonly Part[];
}

function haveSameText(a: readonly Part[], b: readonly Part[]): boolean {
  return a.every((part, index) => part.kind !== "text" || (b[index]?.kind === "text" && b[index].text === part.text));
}

/** The drafts of one conversion. When its copies are planned again, only those that mention a new name are redrafted. */
export class Drafts {
  readonly #kept = new Map<string, KeptDraft>();

  constructor(private readonly workspace: Workspace) {}

  *of(entry: Entry, request: Omit<DraftRequest, "respell">, root: string | null, names?: NewNames): Asking<Converted> {
    const key = JSON.stringify([
      keyOf(entry),
      entry.source,
      root,
      request.live,
      request.staysLive,
      request.staysCommand,
    ]);
    const kept = this.#kept.get(key);
    if (kept && haveSameText(kept.respelt, withNewNames(kept.parts, names, entry))) return kept.draft;

    let template: Omit<KeptDraft, "draft"> = { parts: [], respelt: [] };
    function respell(parts: readonly Part[]): readonly Part[] {
      template = { parts, respelt: withNewNames(parts, names, entry) };
      return template.respelt;
    }
    const draft = yield* draftCopy(entry, { ...request, respell }, root, this.workspace);
    this.#kept.set(key, { ...template, draft });
    return draft;
  }
}
