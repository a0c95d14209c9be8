import { stringify } from "smol-toml";
import type { AgentId } from "./install.ts";
import { requireIsolation } from "./isolation.ts";

export interface OfflineSettings {
  /** To add to an environment that has only PATH and a scratch HOME. */
  readonly env: Readonly<Record<string, string>>;
  /** The text of files, by paths that start with `~/`. */
  readonly files: Readonly<Record<string, string>>;
  /** The arguments of the agent's own commands that must be run first. */
  readonly setUp?: readonly string[][];
}

function openCode(url: string): OfflineSettings {
  const acme = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${url}/v1`, apiKey: "none" },
    models: { base: {}, large: { variants: { high: { reasoningEffort: "high" } } } },
  };
  return {
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ model: "acme/base", share: "disabled", provider: { acme } }),
      npm_config_offline: "true",
    },
    files: {},
  };
}

function kilo(url: string): OfflineSettings {
  const { env } = openCode(url);
  const renamed = Object.entries(env).map(([name, value]) => [name.replace(/^OPENCODE/, "KILO"), value]);
  const own = { KILO_DISABLE_LSP_DOWNLOAD: "1", KILO_DISABLE_DEFAULT_PLUGINS: "1", KILO_TELEMETRY_LEVEL: "off" };
  return {
    env: { ...Object.fromEntries(renamed), ...own },
    files: { "~/.config/kilo/kilo.json": JSON.stringify({ small_model: "acme/base" }) },
  };
}

function copilot(url: string): OfflineSettings {
  const env = {
    COPILOT_OFFLINE: "true",
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_MODEL: "base",
    // The tests' largest prompt is over the default for an unknown model.
    COPILOT_PROVIDER_MAX_PROMPT_TOKENS: "900000",
  };
  return { env, files: {} };
}

function claude(url: string): OfflineSettings {
  return {
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
    files: {},
  };
}

function gemini(url: string): OfflineSettings {
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    general: { enableAutoUpdate: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    // Left to choose, it would first ask a model which model to use.
    model: { name: "gemini-2.5-pro" },
  };
  return {
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy", GEMINI_CLI_TRUST_WORKSPACE: "true" },
    files: { "~/.gemini/settings.json": JSON.stringify(settings) },
  };
}

function codex(url: string): OfflineSettings {
  const settings = {
    model: "base",
    model_provider: "acme",
    check_for_update_on_startup: false,
    model_providers: { acme: { name: "acme", base_url: `${url}/v1`, wire_api: "responses" } },
    analytics: { enabled: false },
  };
  return { env: {}, files: { "~/.codex/config.toml": stringify(settings) } };
}

/** Letta Code learns of the mock model from its own commands, which `withAgent` runs. */
function letta(url: string): OfflineSettings {
  return {
    env: { DISABLE_AUTOUPDATER: "1", LETTA_CODE_TELEM: "0", DO_NOT_TRACK: "1" },
    files: {},
    setUp: [["backend", "local"], ["connect", "openai-compatible", "--base-url", `${url}/v1`, "--api-key", "dummy"]],
  };
}

function qwen(url: string): OfflineSettings {
  const models = ["base", "large"].map((id) => ({ id, baseUrl: `${url}/v1`, envKey: "OPENAI_API_KEY" }));
  const settings = {
    security: { auth: { selectedType: "openai" } },
    general: { enableAutoUpdate: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    // Each of these would send the model a further request after a turn.
    memory: { enableManagedAutoMemory: false },
    ui: { enableFollowupSuggestions: false },
    model: { name: "base" },
    modelProviders: { openai: models },
  };
  return {
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: "dummy" },
    files: { "~/.qwen/settings.json": JSON.stringify(settings) },
  };
}

function cline(url: string): OfflineSettings {
  return {
    env: { CLINE_NO_AUTO_UPDATE: "1", CLINE_TELEMETRY_DISABLED: "1" },
    files: {},
    setUp: [["auth", "-p", "openai-compatible", "-k", "dummy", "-m", "base", "-b", `${url}/v1`]],
  };
}

function pi(url: string): OfflineSettings {
  const models = [{ id: "base" }, { id: "large", reasoning: true }];
  const acme = { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: "dummy", models };
  return {
    env: { PI_OFFLINE: "1", PI_TELEMETRY: "0" },
    files: { "~/.pi/agent/models.json": JSON.stringify({ providers: { acme } }) },
  };
}

function llm(url: string): OfflineSettings {
  return { env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: "dummy" }, files: {} };
}

/** The files that keep an agent's interface from asking its first questions, such as whether to trust `root`. */
export function answeredQuestions(id: AgentId, root: string, read: (path: string) => string): Record<string, string> {
  if (id === "codex") {
    const trust = stringify({ projects: { [root]: { trust_level: "trusted" } } });
    return { "~/.codex/config.toml": `${read("~/.codex/config.toml")}\n${trust}` };
  }
  if (id === "copilot") return { "~/.copilot/config.json": JSON.stringify({ trustedFolders: [root] }) };
  const answers = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ["dummy"] },
    projects: { [root]: { hasTrustDialogAccepted: true } },
  };
  return id === "claude" ? { "~/.claude.json": JSON.stringify(answers) } : {};
}

/** What makes an agent talk to the mock model at `url` and to nothing else. It is refused outside the isolated network. */
export function offlineSettings(id: AgentId, url: string): OfflineSettings {
  requireIsolation();
  return { opencode1: openCode, opencode2: openCode, claude, gemini, codex, letta, pi, qwen, kilo, copilot, cline, llm }
    [id](url);
}
