// Reads the prompt files of Copilot in VS Code.
import { basename, dirname, join } from "node:path";
import type { Asking } from "../../base/questions.ts";
import type { SourceFile } from "../../base/source.ts";
import { textField } from "../../formats/fields.ts";
import { type Markdown, readMarkdown } from "../../formats/front_matter.ts";
import type { Layout, Reader } from "../../model/place.ts";
import { ALL_ARGUMENTS, fixedValue, type Syntax } from "../../template/syntax.ts";
import { readHostFile } from "../../workspace/read_source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { markdownReader } from "../shared/markdown_command.ts";

export const PROMPT_FILES: Layout = { suffix: ".prompt.md", foundBy: "contents" };

function syntaxFor(root: string): Syntax {
  return {
    placeholders:
      /\$ARGUMENTS|\$\{input:([^:|{}\n]{1,200})(?:[:|][^{}\n]{0,1000})?\}|\$\{workspaceFolder(Basename)?\}/g,
    hasNames: true,
    colonNames: true,
    meaning: ([raw, name, wantsBasename]) => {
      if (name) return { slot: { kind: "named", name: name.trim() }, unfilled: raw };
      if (raw === "$ARGUMENTS") return ALL_ARGUMENTS;
      return wantsBasename ? fixedValue(basename(root)) : fixedValue(root, "root");
    },
  };
}

/** The text of a custom agent, which lies beside the folder of prompts. Null if there is no such agent. */
function* readAgentText(agent: string, prompt: SourceFile, workspace: Workspace): Asking<Markdown | null> {
  if (/[\\/]/.test(agent)) return null;
  const path = join(dirname(prompt.path), "..", "agents", `${agent}.agent.md`);
  const file = yield* readHostFile(workspace, prompt.trustScope, path);
  return file && (yield* readMarkdown(file, ["description"], { dropsJunk: true }));
}

export const readPrompt: Reader = markdownReader({
  keys: ["name", "agent", "mode", "model"],
  nameFrom: (fields) => textField(fields, "name"),
  define: ({ fields, body }, _name, workspace) => {
    // VS Code takes a list of models to try; the first is the one meant.
    const models = { ...fields, values: { model: [fields.values.model].flat()[0] } };
    const routing = {
      agent: textField(fields, "agent") ?? textField(fields, "mode"),
      model: textField(models, "model"),
    };
    const { agent } = routing;
    return {
      // A prompt that only names an agent stands for that agent's text. Spec Kit writes such prompts.
      borrowBody: agent && !body.text ? () => readAgentText(agent, fields.file, workspace) : undefined,
      aliases: [basename(fields.file.path, PROMPT_FILES.suffix)],
      syntax: () => syntaxFor(fields.file.trustScope.root),
      finish: (template) => ({ template, ...routing, mayBeEmpty: Boolean(agent) }),
    };
  },
});
