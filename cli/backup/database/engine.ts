import type { Config } from '../../../api/platform/config.ts';
import type { Database } from '../../../api/platform/database/index.ts';
import type { Unfinished } from '../../../api/platform/database/unfinished.ts';
import type { Log } from '../../../api/platform/log.ts';

/** Values in the order of the table's columns. */
export type Row = (string | number | null)[];

export interface Table {
  name: string;
  /** Without those that the database computes. */
  columns: string[];
}

/** A full-text index travels as rows of `rowid` and `tokens`, which are joined by spaces. */
export interface FoundTable extends Table {
  isTextIndex: boolean;
}

/** All that copying a database asks of SQLite and PostgreSQL in different words. */
export interface Engine {
  /** Starts a transaction that sees one moment, and keeps no writer waiting. */
  beginSnapshot: string;
  sizeBytes(db: Database): Promise<number>;
  listTables(db: Database): Promise<FoundTable[]>;
  /** Needs a transaction. */
  readRows(db: Database, table: FoundTable): AsyncIterable<Record<string, unknown>>;
  insertRows(trx: Database, table: FoundTable, rows: Row[]): Promise<unknown>;
  /**
   * Turns off triggers and foreign keys, so that rows may come in any order and cause no others.
   * Gives the statements that end this. The keys are checked before the commit.
   */
  suspendRules(trx: Database): Promise<string[]>;
  /** Whether a Skywave process has it open. The caller must not. */
  isInUse(config: Config, log: Log): Promise<boolean>;
  /**
   * In one step, leaves a database that holds only the mark. What it held is dropped, or with
   * `keep` set aside. Gives the place.
   */
  startAfresh(config: Config, log: Log, mark: Unfinished, keep: boolean): Promise<string>;
}
