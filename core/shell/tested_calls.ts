const OPENS_CONDITION = new Set(["if", "while", "until"]);
const OPENS_GROUP = new Set(["{", "for", "select", "case"]);
const CLOSES_GROUP = new Set(["}", "fi", "done", "esac"]);

/** A command in a script, by its first word. */
interface ScriptCommand {
  readonly name: string;
  readonly offset: number;
  /** The shell function in whose body the command stands. */
  readonly inFunction: string | null;
  isTested: boolean;
}

/** A list of commands: the script, a subshell, a command substitution or the inside of a compound command. */
interface CommandGroup {
  readonly inFunction: string | null;
  /** Whether the whole group is tested by what lies around it. */
  readonly isTested: boolean;
  /** Whether the part being read is a condition, between `if` and `then` or between `while` and `do`. */
  inCondition: boolean;
  /** Whether the pipeline being read follows a `!`. */
  isNegated: boolean;
  /** Where the calls of the `a && b || c` list that is being read start, among the untested ones. */
  listStart: number;
}

/**
 * Works out from a script's words and operators which of its commands have their exit status tested, by `||`, `!`,
 * `if`, `while` or `until`. The shell is not asked at run time, since bash 3.2 and later versions answer differently.
 */
export class TestedCalls {
  private readonly calls: ScriptCommand[] = [];
  private readonly untested: ScriptCommand[] = [];
  private readonly groups: CommandGroup[] = [
    { inFunction: null, isTested: false, inCondition: false, isNegated: false, listStart: 0 },
  ];
  /** The function whose body is the next group. */
  private nextFunction: string | null = null;

  private get group(): CommandGroup {
    return this.groups.at(-1)!;
  }

  private get isTestedHere(): boolean {
    return this.group.isTested || this.group.inCondition || this.group.isNegated;
  }

  openGroup(inCondition = false): void {
    this.groups.push({
      inFunction: this.nextFunction ?? this.group.inFunction,
      isTested: this.isTestedHere,
      inCondition,
      isNegated: false,
      listStart: this.untested.length,
    });
    this.nextFunction = null;
  }

  closeGroup(): void {
    if (this.groups.length > 1) this.groups.pop();
  }

  defineFunction(name: string): void {
    this.nextFunction = name;
  }

  /** Takes the word at the start of a command, and says whether the next word starts a command too. */
  readFirstWord(word: string, offset: number): boolean {
    if (CLOSES_GROUP.has(word)) {
      this.closeGroup();
      return false;
    }
    if (OPENS_GROUP.has(word)) {
      this.openGroup();
      return word === "{";
    }
    if (OPENS_CONDITION.has(word)) this.openGroup(true);
    else if (word === "elif") this.group.inCondition = true;
    else if (word === "then" || word === "do" || word === "else") this.group.inCondition = false;
    else if (word === "!") this.group.isNegated = true;
    else if (!/^\w+\+?=/.test(word)) {
      this.addCall(word, offset);
      return false;
    }
    return true;
  }

  private addCall(name: string, offset: number): void {
    const call = { name, offset, inFunction: this.group.inFunction, isTested: this.isTestedHere };
    this.calls.push(call);
    if (!call.isTested) this.untested.push(call);
  }

  /** A `||` tests everything before it in its list. */
  readOr(): void {
    for (const call of this.untested.splice(this.group.listStart)) call.isTested = true;
  }

  endList(): void {
    this.group.listStart = this.untested.length;
    this.group.isNegated = false;
  }

  /** Each call of a program. One in a function counts as tested if any call of that function is. */
  callsOf(program: string): { offset: number; isTested: boolean }[] {
    const testedNames = new Set(this.calls.filter((call) => call.isTested).map((call) => call.name));
    return this.calls.filter((call) => call.name === program).map(({ offset, isTested, inFunction }) => ({
      offset,
      isTested: isTested || (inFunction !== null && testedNames.has(inFunction)),
    }));
  }
}
