import { messageOf } from "../../../core/base/failure.ts";
import { propertiesOf } from "../user_values.ts";

const UNSPECIFIED = 1;
export const CANNOT_OPEN = 14;

/** SQLite's names for the result codes that code is likely to test for. */
const NAMES: Readonly<Record<number, string>> = {
  [UNSPECIFIED]: "ERROR",
  5: "BUSY",
  6: "LOCKED",
  8: "READONLY",
  10: "IOERR",
  11: "CORRUPT",
  13: "FULL",
  [CANNOT_OPEN]: "CANTOPEN",
  19: "CONSTRAINT",
  20: "MISMATCH",
  26: "NOTADB",
  275: "CONSTRAINT_CHECK",
  787: "CONSTRAINT_FOREIGNKEY",
  1299: "CONSTRAINT_NOTNULL",
  1555: "CONSTRAINT_PRIMARYKEY",
  1811: "CONSTRAINT_TRIGGER",
  2067: "CONSTRAINT_UNIQUE",
};

/** The low byte of an extended result code is the general code that it refines. */
const GENERAL_CODE = 0xff;

export class SQLiteError extends Error {
  override name = "SQLiteError";
  readonly code: string;

  constructor(message: string, readonly errno: number) {
    super(message);
    this.code = `SQLITE_${NAMES[errno] ?? NAMES[errno & GENERAL_CODE] ?? "ERROR"}`;
  }
}

/** Runs a call of `node:sqlite`, and gives an error of SQLite's the shape that it has in Bun. */
export function withBunErrors<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    const { code, errcode = UNSPECIFIED } = propertiesOf(error);
    throw code === "ERR_SQLITE_ERROR" ? new SQLiteError(messageOf(error), Number(errcode)) : error;
  }
}
