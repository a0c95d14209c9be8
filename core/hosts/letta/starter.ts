import { usageError } from "../../base/failure.ts";
import { BUILT_INS } from "../../catalog/built_ins.ts";
import type { CodeStarter } from "../../model/host.ts";
import { MOD_COMMAND_ID } from "../../model/plugin_protocol.ts";

/** What `slash new --mod` writes. */
export function starterMod(name: string): CodeStarter {
  if (!MOD_COMMAND_ID.test(name)) throw usageError(`"${name}" cannot be the name of a mod: use a-z, 0-9 and -`);
  if (BUILT_INS.has(name)) throw usageError(`"${name}" cannot be the name of a mod, since a built-in has it`);
  const text = `export default function activate(letta) {
  if (!letta.capabilities.commands) return;

  return letta.commands.register({
    id: "${name}",
    description: "Explain something in plain words",
    args: "[topic]",
    // A result may also be { type: "output", output } or { type: "handled" }.
    run: (ctx) => ({ type: "prompt", content: \`Explain \${ctx.args || "this project"} in plain words.\` }),
  });
}
`;
  return { path: `mods/${name}.ts`, text, isUserOnly: true, call: [`/${name}`] };
}
