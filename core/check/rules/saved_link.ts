import type { Rule } from "../rule.ts";

export const savedLink: Rule = {
  id: "saved-link",
  severity: "warning",
  doc: {
    summary: "a link that a checkout saved as a text file",
    why: "Where git cannot make links, as on most Windows machines, it saves the link's path as the file's text. " +
      "slash follows that path, but the command's own host reads it as the command.",
    faulty: { ".opencode/commands/review.md": "../../prompts/review.md", "prompts/review.md": "Review the change.\n" },
    fixed: { ".opencode/commands/review.md": "Review the change.\n" },
  },
  checkDefinition({ entry: { savedLinks = [] } }) {
    return savedLinks.map((file) => ({
      at: { file, offset: 0, length: file.text.length },
      message: "this is a link that was saved as text; slash follows it, but the host does not",
      fix: "set git's core.symlinks to true and check the file out again, or put a copy in its place",
    }));
  },
};
