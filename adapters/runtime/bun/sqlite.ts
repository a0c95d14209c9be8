// `bun:sqlite`, as a thin layer over the runtime's `node:sqlite`.
import { createRequire } from "node:module";
import type { DatabaseSync, SQLInputValue, StatementResultingChanges as Changes, StatementSync } from "node:sqlite";
import { inspectPath } from "../../fs/files.ts";
import type { UserFunction } from "../user_values.ts";
import { refuse, refuseMembers } from "./refuse.ts";
import { parametersOf, toBindings } from "./sqlite_bindings.ts";
import { CANNOT_OPEN, SQLiteError, withBunErrors } from "./sqlite_error.ts";

interface OpenOptions {
  readonly readonly?: boolean;
  readonly readwrite?: boolean;
  readonly strict?: boolean;
  readonly create?: boolean;
  readonly safeIntegers?: boolean;
}

/** The runtime has this method, and its type declarations do not. */
type NativeStatement = StatementSync & { setReturnArrays(enabled: boolean): void };

const SEVERAL_STATEMENTS = /;\s*\S/;

/** Runs `work`, and counts all the rows that changed. Node would give the count of the last statement that wrote. */
function countChanges(database: DatabaseSync, { safeIntegers }: OpenOptions, work: () => unknown): Changes {
  const counts = database.prepare("SELECT total_changes() AS total, last_insert_rowid() AS id");
  counts.setReadBigInts(true);
  const before = counts.get()!;
  withBunErrors(work);
  const after = counts.get()!;
  const id = after.id as bigint;
  return { changes: Number(after.total) - Number(before.total), lastInsertRowid: safeIntegers ? id : Number(id) };
}

class Statement {
  readonly #database: DatabaseSync;
  readonly #native: NativeStatement;
  readonly #options: OpenOptions;
  readonly #parameters: readonly string[];
  #bindings: SQLInputValue[] = [];
  #rowPrototype: object = Object.prototype;

  constructor(database: DatabaseSync, sql: string, values: readonly unknown[], options: OpenOptions) {
    const native = withBunErrors(() => database.prepare(sql));
    this.#database = database;
    this.#native = native as NativeStatement;
    this.#options = options;
    this.#parameters = parametersOf(native.sourceSQL);
    this.#bind(values);
    // Node would throw on an integer that is too large for a number, where Bun rounds it.
    native.setReadBigInts(true);
  }

  get paramsCount(): number {
    return this.#parameters.length;
  }

  get columnNames(): string[] {
    return this.#native.columns().map(({ name }) => name);
  }

  get(...values: unknown[]): object | null {
    const row = withBunErrors(() => this.#native.get(...this.#bind(values)));
    return row ? this.#toRow(row) : null;
  }

  all(...values: unknown[]): object[] {
    return withBunErrors(() => this.#native.all(...this.#bind(values))).map((row) => this.#toRow(row));
  }

  *iterate(...values: unknown[]): Generator<object> {
    for (const row of this.#native.iterate(...this.#bind(values))) yield this.#toRow(row);
  }

  [Symbol.iterator](): Generator<object> {
    return this.iterate();
  }

  values(...values: unknown[]): unknown[] {
    this.#native.setReturnArrays(true);
    try {
      const rows = withBunErrors(() => this.#native.all(...this.#bind(values)));
      return rows.map((row) => Object.values(row).map((value) => this.#fromSql(value)));
    } finally {
      this.#native.setReturnArrays(false);
    }
  }

  run(...values: unknown[]): Changes {
    return countChanges(this.#database, this.#options, () => this.#native.run(...this.#bind(values)));
  }

  as(rowClass: { readonly prototype: object }): this {
    this.#rowPrototype = rowClass.prototype;
    return this;
  }

  /** The runtime frees a statement by itself. */
  finalize(): void {}

  toString(): string {
    return this.#native.expandedSQL;
  }

  /** A call without values uses those of the call before. */
  #bind(values: readonly unknown[]): SQLInputValue[] {
    if (values.length) this.#bindings = toBindings(this.#parameters, values, this.#options.strict ?? false);
    return this.#bindings;
  }

  #fromSql<T>(value: T): T | number {
    return typeof value === "bigint" && !this.#options.safeIntegers ? Number(value) : value;
  }

  #toRow(row: object): object {
    const columns = Object.entries(row).map(([name, value]) => [name, this.#fromSql(value)]);
    return Object.setPrototypeOf(Object.fromEntries(columns), this.#rowPrototype);
  }
}

class Database {
  readonly #native: DatabaseSync;
  readonly #options: OpenOptions;

  constructor(readonly filename = ":memory:", options: OpenOptions = {}) {
    if (typeof options === "number") refuse("opening a Database of bun:sqlite with numeric flags");
    // The module is slow to load, and the offline build lacks it, so it is required only now.
    const sqlite: typeof import("node:sqlite") = createRequire(Deno.execPath())("node:sqlite");
    const path = filename || ":memory:";
    const mayCreate = options.create ?? !(options.readwrite || options.readonly);
    if (!mayCreate && path !== ":memory:" && !inspectPath(path)) {
      throw new SQLiteError("unable to open database file", CANNOT_OPEN);
    }
    const settings = {
      readOnly: options.readonly ?? false,
      enableForeignKeyConstraints: false,
      enableDoubleQuotedStringLiterals: true,
    };
    this.#native = withBunErrors(() => new sqlite.DatabaseSync(path, settings));
    this.#options = options;
  }

  static open(filename?: string, options?: OpenOptions): Database {
    return new Database(filename, options);
  }

  get inTransaction(): boolean {
    return this.#native.isTransaction;
  }

  prepare(sql: string, ...values: unknown[]): Statement {
    return new Statement(this.#native, sql, values, this.#options);
  }

  query(sql: string): Statement {
    return this.prepare(sql);
  }

  /** The text may hold several statements. The values are for the first. */
  run(sql: string, ...values: unknown[]): Changes {
    return countChanges(this.#native, this.#options, () => {
      // Only an error of a prepared statement has SQLite's own code, but preparing each of many would be slow.
      if (!values.flat().length && SEVERAL_STATEMENTS.test(sql)) return this.#native.exec(sql);
      const first = this.#native.prepare(sql);
      first.run(...toBindings(parametersOf(first.sourceSQL), values, this.#options.strict ?? false));
      this.#native.exec(sql.slice(sql.indexOf(first.sourceSQL) + first.sourceSQL.length));
    });
  }

  exec(sql: string, ...values: unknown[]): Changes {
    return this.run(sql, ...values);
  }

  transaction(work: UserFunction): UserFunction {
    const inMode = (mode: string) => (...values: unknown[]) => this.#transact(mode, () => work(...values));
    const modes = { deferred: inMode("DEFERRED"), immediate: inMode("IMMEDIATE"), exclusive: inMode("EXCLUSIVE") };
    return Object.assign(inMode("DEFERRED"), modes);
  }

  close(): void {
    if (this.#native.isOpen) this.#native.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** A transaction inside another becomes a savepoint. */
  #transact(mode: string, work: () => unknown): unknown {
    const isNested = this.inTransaction;
    this.#native.exec(isNested ? "SAVEPOINT nested" : `BEGIN ${mode}`);
    try {
      const result = work();
      this.#native.exec(isNested ? "RELEASE nested" : "COMMIT");
      return result;
    } catch (error) {
      if (this.inTransaction) this.#native.exec(isNested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK");
      throw error;
    }
  }
}

refuseMembers(Statement.prototype, "bun:sqlite's Statement", [
  "columnTypes",
  "declaredTypes",
  "native",
  "raw",
  "safeIntegers",
]);
refuseMembers(Database.prototype, "bun:sqlite's Database", ["fileControl", "handle", "loadExtension", "serialize"]);
refuseMembers(Database, "bun:sqlite's Database", ["deserialize", "setCustomSQLite"]);

export const bunSqlite = {
  __esModule: true,
  default: Database,
  Database,
  Statement,
  SQLiteError,
  constants: new Proxy({}, { get: () => refuse("bun:sqlite's constants") }),
};
