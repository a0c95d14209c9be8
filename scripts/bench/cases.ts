// The whole processes that the benchmark times, each with the project that it runs in.
import type { Case } from "./measure.ts";
import {
  claudeCommands,
  claudePlugins,
  commandsOfAllHosts,
  type Files,
  justRecipes,
  largeInput,
  layOut,
  mods,
  openCodeCommands,
  usersSkills,
} from "./workloads.ts";

/** The paths of the programs to measure. */
export interface Programs {
  readonly slash: string;
  /** The command line that runs an empty program on the same release of Deno. */
  readonly empty: readonly string[];
  readonly offlineSlash: string;
  /** An empty program that was built as the offline binary was. */
  readonly offlineEmpty: string;
  readonly just: string;
  readonly rulesync: string;
  readonly claudelint: string;
}

export type CaseName = keyof ReturnType<typeof createCases>;

/** Lays out every case's project under `scratch`. */
export function createCases(programs: Programs, scratch: string) {
  const { slash, empty, offlineSlash, offlineEmpty, just, rulesync, claudelint } = programs;

  function quick(files: Files, ...argv: string[]): Case {
    return { ...layOut(Deno.makeTempDirSync({ dir: scratch }), files), argv };
  }

  function slow(files: Files, ...argv: string[]): Case {
    return { ...quick(files, ...argv), isSlow: true };
  }

  /** A conversion starts each run without what the last one wrote. */
  function conversion(...argv: string[]): Case {
    return { ...slow(openCodeCommands(100), ...argv), prepare: "rm -rf .claude" };
  }

  const ten = openCodeCommands(10);
  const withMods = { ...ten, ...mods(10) };
  const withPlugins = { ...claudeCommands(10), ...claudePlugins(50, 5), ...usersSkills(250, "~/.claude/skills") };
  const skills = usersSkills(500, ".claude/skills");
  const pipeline = ["sh", "-c", 'cat large.txt | "$0" piped', slash];

  return {
    floor: quick(ten, ...empty),
    offlineFloor: quick(ten, offlineEmpty),
    offlineExpand: quick(ten, offlineSlash, "task-1", "auth"),
    expand: quick(ten, slash, "task-1", "auth"),
    expandMany: quick(openCodeCommands(10_000), slash, "task-1", "auth"),
    expandMods: quick(withMods, slash, "task-1", "auth"),
    expandNoPlugins: quick(claudeCommands(10), slash, "task-1", "auth"),
    expandPlugins: quick(withPlugins, slash, "task-1", "auth"),
    pluginCommand: quick(withPlugins, slash, "kit-25:review", "auth"),
    just: quick(justRecipes(10), just, "task-1", "auth"),
    list10: quick(ten, slash, "list"),
    listMods: quick(withMods, slash, "list"),
    mod: quick(withMods, slash, "mod-1"),
    list100: quick(commandsOfAllHosts(100), slash, "list"),
    tab: quick(commandsOfAllHosts(100), slash, "completions", "bash", "--", "slash ta", "ta", "9"),
    list1000: quick(commandsOfAllHosts(1000), slash, "list"),
    list10000: slow(commandsOfAllHosts(10_000), slash, "list"),
    check1000: slow(commandsOfAllHosts(1000), slash, "check"),
    check10000: slow(commandsOfAllHosts(10_000), slash, "check"),
    checkSkills: quick(skills, slash, "check", ".claude/skills"),
    claudelint: slow(skills, claudelint, "validate-skills"),
    fileSmall: slow(largeInput(3), slash, "file"),
    fileLarge: slow(largeInput(30), slash, "file"),
    shellSmall: slow(largeInput(3), slash, "shell"),
    shellLarge: slow(largeInput(30), slash, "shell"),
    pipedSmall: slow(largeInput(3), ...pipeline),
    pipedLarge: slow(largeInput(30), ...pipeline),
    convert: conversion(slash, "convert", "--into", "claude"),
    rulesync: conversion(rulesync, "convert", "--from", "opencode", "--to", "claudecode", "--features", "commands"),
  };
}
