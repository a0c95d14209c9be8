// The work that the benchmark times outside the user's home: large inputs, and the races with other programs.
import type { Case } from "./measure.ts";
import {
  claudeCommands,
  cleanSkills,
  commandsOfAllHosts,
  type Files,
  justRecipes,
  largeInput,
  layOut,
  openCodeCommands,
  type Workload,
} from "./workloads.ts";

/** The paths of the programs that slash is compared with. */
export interface Peers {
  readonly just: string;
  readonly rulesync: string;
  readonly claudelint: string;
}

export type Cases = ReturnType<typeof createCases>;

/** Lays out every case's project under `scratch`. */
export function createCases(slash: string, { just, rulesync, claudelint }: Peers, scratch: string) {
  function project(files: Files): Workload {
    return layOut(Deno.makeTempDirSync({ dir: scratch }), files);
  }

  function quick(workload: Workload, prints: RegExp, ...argv: string[]): Case {
    return { ...workload, argv, prints };
  }

  function slow(workload: Workload, prints: RegExp, ...argv: string[]): Case {
    return { ...quick(workload, prints, ...argv), isSlow: true };
  }

  /** rulesync exits with 0 when it finds nothing to do, so the copies are counted. The count costs both the same. */
  function conversion(...argv: string[]): Case {
    const counted = ["sh", "-c", '"$@" >/dev/null && set -- .claude/commands/*.md && echo "$# copies"', "sh", ...argv];
    return { ...slow(project(openCodeCommands(100)), /^100 copies$/m, ...counted), undo: "rm -rf .claude" };
  }

  const reviews = /^Review auth/;
  const thousand = project(commandsOfAllHosts(1000));
  const tenThousand = project(commandsOfAllHosts(10_000));
  const skills = project(cleanSkills(500));
  const small = project(largeInput(3));
  const large = project(largeInput(30));
  const endOfInput = /^The end\.$/m;
  const pipeline = ["sh", "-c", 'cat large.txt | "$0" piped', slash];

  return {
    expandOpenCode: quick(project(openCodeCommands(10)), reviews, slash, "task-1", "auth"),
    expandClaude: quick(project(claudeCommands(10)), reviews, slash, "task-1", "auth"),
    expandMany: quick(project(openCodeCommands(10_000)), reviews, slash, "task-1", "auth"),
    just: quick(project(justRecipes(10)), reviews, just, "task-1", "auth"),
    list1000: quick(thousand, /^task-999\t/m, slash, "list"),
    list10000: slow(tenThousand, /^task-9999\t/m, slash, "list"),
    check1000: slow(thousand, /1,?000 commands/, slash, "check"),
    check10000: slow(tenThousand, /10,?000 commands/, slash, "check"),
    checkSkills: quick(skills, /500 commands: 0 errors/, slash, "check", ".claude/skills"),
    claudelint: slow(skills, /\b500\b|passed/, claudelint, "validate-skills"),
    fileSmall: slow(small, endOfInput, slash, "file"),
    fileLarge: slow(large, endOfInput, slash, "file"),
    shellSmall: slow(small, endOfInput, slash, "shell"),
    shellLarge: slow(large, endOfInput, slash, "shell"),
    pipedSmall: slow(small, endOfInput, ...pipeline),
    pipedLarge: slow(large, endOfInput, ...pipeline),
    convert: conversion(slash, "convert", "--into", "claude"),
    rulesync: conversion(rulesync, "convert", "--from", "opencode", "--to", "claudecode", "--features", "commands"),
  };
}
