import type { Instant } from '../../../../entities/columns';
import { statement } from '../../../platform/database/statement';

// An object is either kept or condemned. Both write its one row here, so whichever comes second finds out.

export const noteOrphanObject = statement<[key: string, discardAt: Instant]>(`
  insert into loose_objects (key, discard_at) values ($1, $2)`);

export const keepObject = statement<[key: string], { key: string }>(`
  delete from loose_objects where key = $1 and discard_at > 'epoch' returning key`);

export const condemnObject = statement<[key: string], { key: string }>(`
  update loose_objects set discard_at = 'epoch' where key = $1 returning key`);

export const condemnDueObjects = statement<[now: Instant, limit: number], { key: string }>(`
  with due as materialized (
    select key from loose_objects where discard_at <= $1 order by discard_at limit $2 for update skip locked)
  update loose_objects o set discard_at = 'epoch' from due where o.key = due.key returning o.key`);

export const forgetObjects = statement<[keys: string[]]>(`
  delete from loose_objects where key = any($1::uuid[])`);
