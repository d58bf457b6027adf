import type { QueryConfig } from 'pg';
import type { Sql } from './database';

const MAX_PREPARED = 300;
const names = new Map<string, string>();

/** Each connection keeps what it has prepared for good, so past a bound statements go unnamed. */
function nameOf(text: string): string | undefined {
  if (!names.has(text) && names.size < MAX_PREPARED) names.set(text, `guildhall_${names.size}`);
  return names.get(text);
}

export const prepared = (text: string, values: unknown[]): QueryConfig => ({
  name: nameOf(text),
  text,
  values,
});

export async function runPrepared<R>(sql: Sql, text: string, values: unknown[]): Promise<R[]> {
  return (await sql.send(prepared(text, values))).rows as R[];
}

/** Plans afresh on each call: for statements whose best plan depends on their values. */
export async function runPlanned<R>(sql: Sql, text: string, values: unknown[]): Promise<R[]> {
  return (await sql.send({ text, values })).rows as R[];
}

/** A typed, prepared statement whose `$1`, `$2`… are the arguments after `sql`. */
export const statement =
  <P extends unknown[], R = never>(text: string) =>
  (sql: Sql, ...values: P) =>
    runPrepared<R>(sql, text, values);

/** Like `statement`, but planned afresh on each call. */
export const plannedStatement =
  <P extends unknown[], R = never>(text: string) =>
  (sql: Sql, ...values: P) =>
    runPlanned<R>(sql, text, values);

/** Collects the values of a statement that is put together from parts. */
export class Parameters {
  readonly values: unknown[] = [];

  add(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}
