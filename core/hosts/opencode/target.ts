import { flag } from "../../agents/program_arguments.ts";
import { deferred } from "../../base/questions.ts";
import type { Launch, LaunchContext, Target } from "../../model/target.ts";
import { allowingFolders } from "./folder_permission.ts";
import { asPrimary, hasPlainConfiguration } from "./subagent.ts";

function openCodeVariables(agent: string | null, { isSubagent, env }: LaunchContext): Launch["env"] {
  return agent && isSubagent ? asPrimary(agent, env) : {};
}

export const openCodeTarget: Target = {
  id: "opencode",
  namesProviders: true,
  takesAgent: true,
  modesAreAgents: true,
  // A subagent's name is written into its configuration, where these read a variable or a file.
  agentSubstitution: /\{(env|file):/,
  // A permission names folders by a pattern.
  folderSyntax: /[*?]/,
  asksVersion: true,
  projectSettings: deferred(async () => (await import("./project_settings.ts")).projectSettings),
  headless: ({ agent, model, skillFolders }, launchContext) => {
    const [name, variant] = model?.split("#") ?? [];
    // Version 2 would leave a service running, and version 1 fails on `#variant`.
    const isVersion2 = /^\D*[2-9]\.\d+\./.test(launchContext.version);
    const own = isVersion2
      ? ["--standalone", ...flag("--model", model)]
      : [...flag("--model", name), ...flag("--variant", variant)];
    const argv = ["opencode", "run", ...flag("--agent", agent), ...own];
    // Version 2 lets a subagent lead a run anyway.
    const isLeftAlone = isVersion2 && !hasPlainConfiguration(launchContext.env);
    const forAgent = isLeftAlone ? {} : openCodeVariables(agent, launchContext);
    const forSkill = isVersion2 ? {} : allowingFolders(skillFolders, launchContext.env);
    return { argv, env: { ...forAgent, ...forSkill } };
  },
  acp: ({ agent }, launchContext) => ({ argv: ["opencode", "acp"], env: openCodeVariables(agent, launchContext) }),
};
