import { EXIT, Failure } from "../../base/failure.ts";
import type { Asking } from "../../base/questions.ts";
import type { Entry } from "../../model/entry.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Conversion } from "../conversion.ts";
import { requireNoPrivateText } from "../originals/require_no_private_text.ts";
import { CannotRead } from "../skills/folder_item.ts";
import { convertCommand, type Converted, type CopyRequest } from "./convert_command.ts";
import { liveCopy } from "./live_copy.ts";

export interface DraftRequest extends CopyRequest, Pick<Conversion, "catalogs" | "live" | "lossy"> {
  /** Whether the command has a live copy, which is not to give way to an exact one. */
  readonly staysLive?: boolean;
  /** Whether the original is a skill whose copy is a command, and is to stay one. */
  readonly staysCommand?: boolean;
}

const LIVE_ADVICE = "; --live writes a copy that calls slash";

/** The draft, or the reason why there is none. A lack of trust or a file that cannot be read is thrown on. */
function* orRefusal(drafting: Asking<Converted>): Asking<Converted | Failure> {
  try {
    return yield* drafting;
  } catch (error) {
    if (!(error instanceof Failure) || error instanceof CannotRead || error.status === EXIT.needsTrust) throw error;
    return error;
  }
}

function* wholeCopy(entry: Entry, request: DraftRequest, root: string | null, workspace: Workspace): Asking<Converted> {
  const into = request.staysCommand ? { ...request.into, skillWriter: undefined } : request.into;
  return yield* convertCommand(entry, { ...request, into }, root, workspace);
}

function* callingCopy(
  entry: Entry,
  request: DraftRequest,
  root: string | null,
  workspace: Workspace,
): Asking<Converted> {
  // A live copy takes only the name and the description, which no file that the template includes has a part in.
  yield* requireNoPrivateText(entry, workspace);
  return yield* liveCopy(entry, request, root, workspace);
}

/**
 * The copy of a command: an exact one where there is one, else a live one if the call asks for that, else a lossy one.
 * It goes in the project at `root`, or in the user's own folder if that is null.
 */
export function* draftCopy(
  entry: Entry,
  request: DraftRequest,
  root: string | null,
  workspace: Workspace,
): Asking<Converted> {
  const whole = yield* orRefusal(wholeCopy(entry, request, root, workspace));
  const isWritten = !(whole instanceof Failure) && (!whole.losses.length || (request.lossy && !request.live));
  if (isWritten && !request.staysLive) return whole;

  const live = request.into.skillWriter ? yield* orRefusal(callingCopy(entry, request, root, workspace)) : null;
  const isDrafted = live !== null && !(live instanceof Failure);
  if (request.live && isDrafted) return live;
  const liveAdvice = isDrafted && !live.losses.length ? LIVE_ADVICE : "";
  if (whole instanceof Failure) throw liveAdvice ? new Failure(whole.message + liveAdvice) : whole;
  const whyNotLive = request.live && live instanceof Failure ? [`it has no live copy, since ${live.message}`] : [];
  return { ...whole, losses: [...whole.losses, ...whyNotLive], liveAdvice };
}
