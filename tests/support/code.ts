/** A Letta mod whose `activate` has this body. */
export const mod = (body, top = "") => `${top}\nexport default async function activate(letta) {\n${body}\n}\n`;

/** A registration of a mod command; `run` is the source of its function. */
export const command = (id, run, more = "") =>
  `letta.commands.register({ id: "${id}", description: "About ${id}", ${more} run: ${run} });`;

export const outputs = (id, expression, more) =>
  command(id, `async (ctx) => ({ type: "output", output: String(${expression}) })`, more);

/** An OpenCode v2 plugin whose `setup` has this body. */
export const plugin = (id, body, top = "") =>
  `${top}\nexport default { id: "${id}", async setup(ctx) {\n${body}\n} };\n`;

export const tool = (name, execute, more = "") =>
  `await ctx.tool.transform((tools) => tools.add({ name: "${name}", description: "About ${name}", input: { type: "object" }, ${more} execute: ${execute} }));`;
