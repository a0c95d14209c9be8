import { below } from "../../base/paths.ts";
import { list } from "../../base/questions.ts";
import { WORD_JOINER } from "../../base/text.ts";
import type { AgentRequest, Launch, LaunchContext, Target } from "../../model/target.ts";
import { withFirstMessage } from "../gemini/first_message.ts";
import { misreadsFolder, optionsFor } from "../gemini/target.ts";
import { headerWithOnly, settingsAt } from "../shared/project_settings.ts";

/** A project's `.env` can name another server for the model, and variables for every program that Qwen Code starts. */
const PROJECT_SETTINGS = [
  ...["settings.json", ".env", "agents", "extensions", "workflows", "sandbox.Dockerfile", "sandbox.bashrc"]
    .map((name) => `.qwen/${name}`),
  ".env",
  ".mcp.json",
  ".lsp.json",
];

/** With any other key, such as `hooks` or `allowedTools`, a skill that the model picks may run code or grant tools. */
const HARMLESS_SKILL_KEYS = [
  ...["name", "title", "description", "license", "compatibility", "metadata", "version", "author", "tags"],
  ...["argument-hint", "when_to_use", "user-invocable", "disable-model-invocation", "allowed-tools"],
];

const RELAUNCH_MARK = "QWEN_CODE_NO_RELAUNCH";

/** What the interface takes for one of its commands, or for a wish to leave. */
const COMMAND = /^\s*(?:[/?]|(?:exit|quit|:w?q!?)\s*$)/;

/** The parser of options takes off quotes that stand round a whole value. */
const QUOTED = /^(["'])[^]*\1$/;

/** The interface looks for files only in a message that has an `@` at the start of a word. */
function asPlainText(prompt: string): string {
  const escaped = prompt.replace(/(?<!\S)@/g, `${WORD_JOINER}@`);
  return COMMAND.test(escaped) || QUOTED.test(escaped) ? WORD_JOINER + escaped : escaped;
}

function launchWith(mode: string[], request: AgentRequest, { systemFile }: LaunchContext): Launch {
  return {
    argv: ["qwen", ...mode, ...optionsFor(request)],
    env: { QWEN_SYSTEM_MD: request.system ? systemFile : undefined },
  };
}

export const qwenTarget: Target = {
  id: "qwen",
  takes: ["system"],
  nameModel: ({ provider, id }) => provider === "alibaba" ? id : null,
  misreads: misreadsFolder,
  *projectSettings(folder) {
    const skills: string[] = [];
    for (const parent of [below(folder, ".qwen/skills"), below(folder, ".agents/skills")]) {
      const files = (yield* list(parent)).map(({ name }) => `${name}/SKILL.md`);
      skills.push(...yield* settingsAt(parent, files, headerWithOnly(HARMLESS_SKILL_KEYS)));
    }
    return [...yield* settingsAt(folder, PROJECT_SETTINGS), ...skills];
  },
  interactive(request, launchContext) {
    const { argv, env } = launchWith([], request, launchContext);
    // With an inherited mark, Qwen Code's launcher would get the prompt, and pass it on in a command line.
    const launch = { argv, env: { ...env, [RELAUNCH_MARK]: "" } };
    return withFirstMessage(launch, asPlainText(request.prompt), RELAUNCH_MARK, launchContext);
  },
  // Qwen Code always expands piped text, so even a single prompt goes over ACP.
  acp: { program: "qwen", launch: (request, launchContext) => launchWith(["--acp"], request, launchContext) },
};
