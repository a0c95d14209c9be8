// `bun:sqlite`, as a thin layer over the runtime's `node:sqlite`.
import { createRequire } from "node:module";
import type { DatabaseSync, SQLInputValue, StatementResultingChanges as Changes, StatementSync } from "node:sqlite";
import { isRecord } from "../../../core/base/is_record.ts";
import type { UserFunction } from "../user_values.ts";

interface OpenOptions {
  readonly readonly?: boolean;
  readonly create?: boolean;
  readonly safeIntegers?: boolean;
}

/** The runtime has this method, and its type declarations do not. */
type NativeStatement = StatementSync & { setReturnArrays(enabled: boolean): void };

/** Bun binds booleans and `undefined`, which Node refuses. */
function toSqlValue(value: unknown): unknown {
  return typeof value === "boolean" ? Number(value) : value ?? null;
}

/** Bun takes the values one by one, as one array, or as one object of names. */
function toBindings(values: readonly unknown[]): SQLInputValue[] {
  return values.flat().map((value) => {
    if (!isRecord(value) || ArrayBuffer.isView(value)) return toSqlValue(value);
    return Object.fromEntries(Object.entries(value).map(([name, named]) => [name, toSqlValue(named)]));
  }) as SQLInputValue[];
}

class Statement {
  readonly #native: NativeStatement;
  #bindings: SQLInputValue[];
  #rowPrototype: object = Object.prototype;

  constructor(native: StatementSync, values: readonly unknown[]) {
    this.#native = native as NativeStatement;
    this.#bindings = toBindings(values);
    native.setAllowUnknownNamedParameters(true);
  }

  get columnNames(): string[] {
    return this.#native.columns().map(({ name }) => name);
  }

  get(...values: unknown[]): object | null {
    const row = this.#native.get(...this.#bind(values));
    return row ? this.#toRow(row) : null;
  }

  all(...values: unknown[]): object[] {
    return this.#native.all(...this.#bind(values)).map((row) => this.#toRow(row));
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
      return this.#native.all(...this.#bind(values));
    } finally {
      this.#native.setReturnArrays(false);
    }
  }

  run(...values: unknown[]): Changes {
    return this.#native.run(...this.#bind(values));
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
    if (values.length) this.#bindings = toBindings(values);
    return this.#bindings;
  }

  #toRow(row: object): object {
    return Object.setPrototypeOf(row, this.#rowPrototype);
  }
}

class Database {
  readonly #native: DatabaseSync;
  readonly #readsBigInts: boolean;

  constructor(readonly filename = ":memory:", options: OpenOptions = {}) {
    // The module is slow to load, and the offline build lacks it, so it is required only now.
    const sqlite: typeof import("node:sqlite") = createRequire(Deno.execPath())("node:sqlite");
    const path = filename || ":memory:";
    if (options.create === false && path !== ":memory:") Deno.statSync(path);
    this.#native = new sqlite.DatabaseSync(path, {
      readOnly: options.readonly ?? false,
      enableForeignKeyConstraints: false,
      enableDoubleQuotedStringLiterals: true,
    });
    this.#readsBigInts = options.safeIntegers ?? false;
  }

  static open(filename?: string, options?: OpenOptions): Database {
    return new Database(filename, options);
  }

  get inTransaction(): boolean {
    return this.#native.isTransaction;
  }

  prepare(sql: string, ...values: unknown[]): Statement {
    const native = this.#native.prepare(sql);
    native.setReadBigInts(this.#readsBigInts);
    return new Statement(native, values);
  }

  query(sql: string): Statement {
    return this.prepare(sql);
  }

  /** Without values, the text may hold several statements. */
  run(sql: string, ...values: unknown[]): Changes {
    if (values.flat().length) return this.prepare(sql).run(...values);
    const before = this.prepare("SELECT total_changes() AS total").get() as { total: number };
    this.#native.exec(sql);
    const counts = this.prepare("SELECT total_changes() - ? AS changes, last_insert_rowid() AS lastInsertRowid");
    return counts.get(before.total) as Changes;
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

export const bunSqlite = { __esModule: true, default: Database, Database, Statement };
