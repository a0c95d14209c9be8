import { EXIT, Failure } from "../base/failure.ts";
import { ask, type Asking, askUser, isTrusted } from "../base/questions.ts";
import { escapeControls, shellQuote } from "../base/text.ts";
import { trustBoundary, type Workspace } from "./workspace.ts";
import { mainCheckoutOf } from "./worktree.ts";

function refusal(workspace: Workspace, project: string, message: string): Failure {
  const isHere = project === (trustBoundary(workspace) ?? workspace.cwd) || project === workspace.mainCheckout;
  const command = isHere ? "slash trust" : `slash trust ${shellQuote(project)}`;
  const ways = `Run \`${command}\` to allow that from now on, or for one call pass --trust or set SLASH_TRUST=1.`;
  return new Failure(`${message}\n${ways}`, undefined, EXIT.needsTrust);
}

/** White space is folded, so that a command cannot push a part of itself off the screen. */
function showAction(action: string): string {
  const folded = action.replace(/\s+/g, (space) => space.includes("\n") ? "\n      " : " ");
  return `  ${folded}`;
}

/**
 * Returns if the project is trusted, or if its user now says so on the terminal. Otherwise it fails with exit status 3.
 * `actions` say what the project wants to do, such as "run git diff".
 */
export function* requireTrust(workspace: Workspace, project: string, actions: readonly string[]): Asking<void> {
  if (!actions.length || (yield* isTrusted(project))) return;
  const main = yield* mainCheckoutOf(project, workspace.home);
  const subject = main ? `${project}, a worktree of ${main},` : project;
  const message = `${subject} is not trusted, and this would:\n${actions.map(showAction).join("\n")}`;
  const reply = yield* askUser(`slash: ${escapeControls(message)}\nTrust this project from now on? [y/N] `);
  if (reply === null) throw refusal(workspace, project, message);
  if (!/^y(es)?$/i.test(reply)) throw refusal(workspace, project, "nothing was run or read.");
  yield* ask({ kind: "rememberTrust", project: main ?? project });
}

/**
 * The failure for an unknown name that is near a known one, where an untrusted project's code was not searched. slash
 * does not ask for trust then, since asking after every typo would teach people to say yes.
 */
export function likelyTypo(message: string): Failure {
  const ways = "run `slash trust`, or for one call pass --trust or set SLASH_TRUST=1";
  const withheld = `This project is not trusted, so not all of it was searched. To search the rest, ${ways}.`;
  return new Failure(`${message}\n${withheld}`, undefined, EXIT.needsTrust);
}
