// The commands, agents and skills that a plugin can list. slash reads those that lie in files.
import type { AgentInfo, SkillInfo } from "../../../../core/model/code/plugin_protocol.ts";
import type { Registered, Unregister } from "../../registrations.ts";
import type { Owner } from "../../registry.ts";
import type { UserFunction } from "../../user_values.ts";
import { toModelRef } from "../names.ts";

const skillTransforms = new Set<Registered<Owner, UserFunction>>();

/** A command file beats a plugin's command of the same name. */
export async function listCommands(owner: Owner): Promise<object[]> {
  const inCode = Array.from(owner.host.commands.current().values(), ({ value }) => value);
  const inFiles = await owner.registry.parent("commandFiles", owner.file.host);
  const byName = new Map([...inCode, ...inFiles].map(({ name, description }) => [name, description]));
  return Array.from(byName, ([name, description]) => description === null ? { name } : { name, description });
}

function toAgent({ model, ...fields }: AgentInfo): { readonly id: string } {
  const agent = { ...fields, ...model && { model: toModelRef(model) } };
  for (const key of ["system", "permissions", "request"]) {
    Object.defineProperty(agent, key, {
      get() {
        throw new Error(`an agent's ${key} needs a running OpenCode, which slash is not`);
      },
    });
  }
  return agent;
}

export async function listAgents(owner: Owner): Promise<{ readonly id: string }[]> {
  const agents = await owner.registry.parent("agents", owner.file.host);
  return agents.map(toAgent);
}

export function addSkillTransform(owner: Owner, edit: UserFunction): Unregister {
  const transform = { owner, value: edit };
  skillTransforms.add(transform);
  return () => skillTransforms.delete(transform);
}

/** The skills in files, as the plugins' transforms leave them. */
export async function listSkills(owner: Owner): Promise<SkillInfo[]> {
  const inFiles = await owner.registry.parent("skills", owner.file.host);
  const skills = new Map(inFiles.map((skill) => [skill.id, skill]));
  const editor = {
    list: () => [...skills.values()],
    get: (id: string) => skills.get(id),
    add: (skill: SkillInfo) => void skills.set(skill.id, { ...skill }),
    update(id: string, edit: UserFunction) {
      if (skills.has(id)) edit(skills.get(id));
    },
    remove: (id: string) => void skills.delete(id),
  };
  for (const { owner: author, value: edit } of skillTransforms) {
    if (!author.failed) await edit(editor);
  }
  return [...skills.values()];
}
