import { randomBytes } from 'node:crypto';
import { escapeIdentifier as quote } from 'pg';
import type { Sql } from './database';
import { plannedStatement } from './statement';

// Whole tables in and out, known only from the catalogue. Values travel as PostgreSQL's own text, which is exact.

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

const BATCH_BYTES = 8 * 1024 * 1024;
const BATCH_ROWS = 5000;

/** Every table of the schema but the record of migrations. */
export const listTables = plannedStatement<[], Table>(`
  select c.relname as name,
         json_agg(json_build_object('name', a.attname, 'type', format_type(a.atttypid, a.atttypmod))
                  order by a.attnum) as columns
  from pg_class c
  join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped and a.attgenerated = ''
  where c.relkind = 'r' and c.relnamespace = current_schema()::regnamespace and c.relname <> 'migrations'
  group by c.relname
  order by c.relname`);

export const hasRows = async (sql: Sql, { name }: Table) =>
  (await sql.send(`select 1 from ${quote(name)} limit 1`)).rows.length > 0;

/** Counts a table's rows, and finds how many can be held at a time even if all are as wide as its widest. */
export async function measure(sql: Sql, { name }: Table): Promise<{ rows: number; batch: number }> {
  const result = await sql.send(
    `select count(*) as rows, coalesce(max(octet_length(row(t.*)::text)), 1) as widest from ${quote(name)} t`,
  );
  const { rows, widest } = result.rows[0] as { rows: number; widest: number };
  return { rows, batch: Math.min(BATCH_ROWS, Math.ceil(BATCH_BYTES / widest)) };
}

/** A query's rows as they are now, to be read in batches. With `hold`, that may be after the commit. */
export async function openCursor<R>(sql: Sql, query: string, { hold = false } = {}) {
  const name = `rows_${randomBytes(8).toString('hex')}`;
  await sql.send(`declare ${name} no scroll cursor ${hold ? 'with hold' : ''} for ${query}`);
  return async function* batches(from: Sql, size: number): AsyncGenerator<R[]> {
    try {
      for (;;) {
        const { rows } = await from.send(`fetch ${size} from ${name}`);
        if (rows.length === 0) return;
        yield rows as R[];
      }
    } finally {
      await from.send(`close ${name}`).catch(() => undefined);
    }
  };
}

/** Each row as a JSON list of texts and nulls. */
export async function* readRows(sql: Sql, { name, columns }: Table, batch: number): AsyncGenerator<string[]> {
  const values = columns.map((column) => `${quote(column.name)}::text`).join();
  const cursor = await openCursor<{ json: string }>(
    sql,
    `select to_json(array[${values}])::text as json from ${quote(name)}`,
  );
  for await (const rows of cursor(sql, batch)) yield rows.map(({ json }) => json);
}

/** Inserts a JSON list of such rows, whose values are in the order of the table's `columns`. */
export async function insertRows(sql: Sql, { name, columns }: Table, json: string): Promise<number> {
  const { rowCount } = await sql.send({
    text: `insert into ${quote(name)} (${columns.map((column) => quote(column.name)).join()})
           select ${columns.map(({ type }, index) => `(r ->> ${index})::${type}`).join()}
           from jsonb_array_elements($1::jsonb) r`,
    values: [json],
  });
  return rowCount ?? 0;
}

/** Lets `load` fill the tables in any order. Triggers are off, since what they would write is loaded as well. */
export async function whileLoading(sql: Sql, tables: Table[], load: () => Promise<void>): Promise<void> {
  const names = tables.map(({ name }) => quote(name));
  for (const name of names) await sql.send(`alter table ${name} disable trigger user`);
  // A migration may have put rows there.
  await sql.send(`truncate ${names.join()}; set constraints all deferred`);
  await load();
  await sql.send('set constraints all immediate');
  for (const name of names) await sql.send(`alter table ${name} enable trigger user; analyze ${name}`);
}
