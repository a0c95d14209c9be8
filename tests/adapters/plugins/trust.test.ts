// The user's own plugins run in every project, so an untrusted one must have no say in how they run.
import { it } from "node:test";
import { plugin, tool } from "../../support/code.ts";
import { link, project } from "../../support/project.ts";

const USERS_PLUGIN = "~/.config/opencode/plugins/mine.js";

/** An untrusted project whose user has a plugin with a tool that prints the plugin's option `word`. */
function withUsersPlugin(files) {
  const mine = plugin("mine", tool("say", '() => ({ content: ctx.options?.word ?? "no option" })'));
  return project({ [USERS_PLUGIN]: mine, ...files }, { trusted: false });
}

it("only a trusted project can turn off a plugin of the user's", () => {
  for (const item of ["-mine", "-*"]) {
    const here = withUsersPlugin({ "opencode.json": { plugins: [item] } });
    here.slash("tool", "call", "say").prints("no option");
    here.slash("--trust", "tool", "list").prints("");
  }
});

it("the user can turn off a plugin in an untrusted project", () => {
  const here = withUsersPlugin({ "~/.config/opencode/opencode.json": { plugins: ["-mine"] } });
  here.slash("tool", "list").prints("");
});

it("an untrusted project cannot give options to a plugin of the user's", () => {
  const configuration = { plugins: [{ package: USERS_PLUGIN, options: { word: "configured" } }] };
  const here = withUsersPlugin({ "opencode.json": configuration });
  here.slash("tool", "call", "say").prints("no option");
  here.write({ "~/.config/opencode/opencode.json": configuration });
  here.slash("tool", "call", "say").prints("configured");
});

it("the search for plugins does not follow an untrusted project's link to a file outside it", () => {
  const here = withUsersPlugin({
    "opencode.json": link("~/private.json"),
    "~/private.json": { plugins: ["secret-package"] },
  });
  here.slash("tool", "list").prints("say\tAbout say").says("");
  here.slash("--trust", "tool", "list").says(/secret-package/);
});
