import type { Asking } from "../../base/questions.ts";
import type { Entry } from "../../model/entry.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type NewNames, withNewDescription, withNewNames } from "../mentions.ts";
import { keyOf } from "../originals/choose_originals.ts";
import type { Converted } from "./convert_command.ts";
import { draftCopy, type DraftRequest } from "./draft_copy.ts";
import type { Part } from "./parts.ts";

/** A try at a command's copy, with the mentions as the original has them. */
interface PlainDraft {
  readonly entry: Entry;
  /** The template's parts. There are none if the try failed before it had read them. */
  parts: readonly Part[];
  /** Missing if the try failed. */
  draft?: Converted;
}

function hasMention({ parts, entry }: PlainDraft, newNames: NewNames): boolean {
  const textsOf = (some: readonly Part[]) => some.map((part) => part.kind === "text" ? part.text : "");
  const respelt = textsOf(withNewNames(parts, newNames, entry));
  return textsOf(parts).some((text, index) => text !== respelt[index]);
}

/** The drafts of one conversion. When its copies are planned again, only those that mention a new name are redrafted. */
export class Drafts {
  readonly #plain = new Map<string, PlainDraft>();

  constructor(private readonly workspace: Workspace) {}

  *of(entry: Entry, request: DraftRequest, root: string | null, newNames?: NewNames): Asking<Converted> {
    const { live, staysLive, staysCommand } = request;
    const key = JSON.stringify([keyOf(entry), entry.source, root, live, staysLive, staysCommand]);
    if (!newNames) return yield* this.#draftPlain(key, entry, request, root);
    const plain = this.#plain.get(key);
    if (plain?.draft && !hasMention(plain, newNames)) return plain.draft;
    const respell = (parts: readonly Part[]) => withNewNames(parts, newNames, entry);
    return yield* draftCopy(entry, { ...request, respell }, root, this.workspace);
  }

  /** Whether these names would change the template or the description of any draft so far. */
  mentionAny(newNames: NewNames): boolean {
    return newNames.size > 0 && [...this.#plain.values()].some((plain) => {
      const text = plain.draft?.text ?? "";
      return hasMention(plain, newNames) || withNewDescription(text, newNames) !== text;
    });
  }

  *#draftPlain(key: string, entry: Entry, request: DraftRequest, root: string | null): Asking<Converted> {
    const plain: PlainDraft = { entry, parts: [] };
    this.#plain.set(key, plain);
    function keepParts(parts: readonly Part[]): readonly Part[] {
      plain.parts = parts;
      return parts;
    }
    plain.draft = yield* draftCopy(entry, { ...request, respell: keepParts }, root, this.workspace);
    return plain.draft;
  }
}
