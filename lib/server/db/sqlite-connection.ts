import Database from "libsql";

interface Result {
  columns: string[];
  columnTypes: string[];
  rows: unknown[][];
  rowsAffected: number;
}

interface Prepared extends Pick<Result, "columns" | "columnTypes"> {
  statement: Database.Statement;
}

/** Not a pragma, which may take effect as it is prepared, nor a statement that changes the schema. */
const REUSABLE = /^\s*(SELECT|INSERT|UPDATE|DELETE|WITH|BEGIN|COMMIT)\b/;
const MAX_STATEMENTS = 500;
/** A statement holds on to its last arguments, so one that is longer than this with them is not kept. */
const MAX_KEPT_CHARACTERS = 20_000;

/**
 * The part of libSQL's client that Prisma's adapter calls. That client prepares each statement anew, while this one
 * keeps them, which saves a fifth of the CPU time of the console's operations.
 */
export class SqliteConnection {
  readonly #db: Database.Database;
  readonly #kept = new Map<string, Prepared>();

  constructor(file: string, timeout?: number) {
    this.#db = new Database(file, { timeout }).defaultSafeIntegers();
  }

  async execute({ sql, args }: { sql: string; args: unknown[] }): Promise<Result> {
    const { statement, columns, columnTypes } = this.#kept.get(sql) ?? this.#prepare(sql);
    // Only a statement that has run to its end is put back. That also keeps the map in order of last use.
    this.#kept.delete(sql);
    const values = args.map(toSqlite);
    const rows = columns.length > 0 ? (statement.all(values) as unknown[][]).map((row) => row.map(fromSqlite)) : [];
    const rowsAffected = columns.length > 0 ? 0 : statement.run(values).changes;
    if (REUSABLE.test(sql) && lengthOf([sql, ...args]) <= MAX_KEPT_CHARACTERS) {
      const [oldest = ""] = this.#kept.set(sql, { statement, columns, columnTypes }).keys();
      if (this.#kept.size > MAX_STATEMENTS) this.#kept.delete(oldest);
    }
    return { columns, columnTypes, rows, rowsAffected };
  }

  async executeMultiple(script: string): Promise<void> {
    // A migration can change the columns of a kept statement.
    this.#kept.clear();
    try {
      this.#db.exec(script);
    } finally {
      if (this.#db.inTransaction) this.#db.exec("ROLLBACK");
    }
  }

  close(): void {
    this.#kept.clear();
    this.#db.close();
  }

  #prepare(sql: string): Prepared {
    const statement = this.#db.prepare(sql);
    const columns = statement.columns();
    if (columns.length > 0) statement.raw();
    return { statement, columns: columns.map(({ name }) => name), columnTypes: columns.map(({ type }) => type ?? "") };
  }
}

function lengthOf(values: unknown[]): number {
  return values.reduce<number>((sum, value) => sum + (typeof value === "string" ? value.length : 0), 0);
}

function toSqlite(value: unknown): unknown {
  if (typeof value === "boolean") return Number(value);
  if (value === undefined || (typeof value === "number" && !Number.isFinite(value))) {
    throw new TypeError(`${value} cannot be given to the database`);
  }
  return value;
}

function fromSqlite(value: unknown): unknown {
  if (typeof value !== "bigint") return value;
  if (!Number.isSafeInteger(Number(value))) throw new RangeError("the database gave a number that is too large");
  return Number(value);
}
