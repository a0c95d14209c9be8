import { flag, splitVariant } from "../../agents/program_arguments.ts";
import { WORD_JOINER } from "../../base/text.ts";
import type { AgentRequest, LaunchContext, Target } from "../../model/target.ts";
import { settingsAt } from "../shared/project_settings.ts";

/** pi loads these from a project that it trusts, and it trusts every project below a folder that it trusts. */
const PROJECT_SETTINGS = [".pi/settings.json", ".pi/mcp.json", ".pi/extensions"];

function optionsFor(request: AgentRequest, { systemFile }: LaunchContext): string[] {
  const { id, variant = request.variant } = splitVariant(request.model);
  return [
    ...flag("--model", id),
    ...flag("--thinking", variant),
    // pi reads the file if the value names one, so a system prompt is never given as text.
    ...flag("--append-system-prompt", request.system && systemFile),
  ];
}

/** An extension that sends the first message, which pi then does not expand. A reload or a new session sends none. */
function firstMessageExtension(prompt: string): string {
  return `export default (pi) => pi.on("session_start", ({ reason }) => {
  if (reason === "startup") pi.sendUserMessage(${JSON.stringify(prompt)});
});
`;
}

export const piTarget: Target = {
  id: "pi",
  takes: ["system"],
  nameModel: ({ provider, id }) => ["anthropic", "openai", "google"].includes(provider) ? `${provider}/${id}` : null,
  efforts: ["minimal", "low", "medium", "high", "xhigh", "max"],
  projectSettings: (folder) => settingsAt(folder, PROJECT_SETTINGS),
  headless: (request, launchContext) => ({
    argv: ["pi", "--print", ...optionsFor(request, launchContext)],
    // pi trims piped text, and then runs the command that it starts with.
    input: /^\s*\//.test(request.prompt) ? WORD_JOINER + request.prompt : request.prompt,
  }),
  interactive(request, launchContext) {
    const extension = `${launchContext.promptFile}.mjs`;
    return {
      argv: ["pi", "--extension", extension, ...optionsFor(request, launchContext)],
      files: { [extension]: firstMessageExtension(request.prompt) },
    };
  },
};
