import type { Instant, Row } from '../../../../entities/columns';
import { Notification, type NotificationKind } from '../../../../entities/notification';
import { Parameters, plannedStatement, runPlanned } from '../../../platform/database/statement';
import type { Reader } from '../../kernel/reader';
import { columnsOf } from '../../kernel/select-list';

/** A notification with what its record now says. */
export interface InboxItem extends Row<Notification> {
  title: string;
  number: number | null;
  projectId: string | null;
}

export interface InboxFilter {
  read?: boolean;
  batch?: string;
  kinds?: NotificationKind[];
  before?: string;
}

const WITH_OWN_TITLE = `('CANCELLED', 'UNINVITED')`;

/** The reader's own notifications `n` whose records `r` they may still see, outside the bin; from `from` on. */
function inbox(reader: Reader, { read, batch, kinds, before }: InboxFilter, values: Parameters): string {
  const { guildId, userId, access, directory } = reader;
  const open = (permission: 'VIEW_TASKS' | 'VIEW_DOCUMENTS') =>
    values.add(access.projectsWith(permission).filter((id) => !directory.projects.get(id)?.inBin));
  return `
    from notifications n, lateral (
      select text as title, number, project_id from tasks
      where guild_id = n.guild_id and id = n.task_id and not in_bin and project_id = any(${open('VIEW_TASKS')})
        and (n.comment_id is null or (select true from comments where guild_id = n.guild_id and id = n.comment_id))
      union all
      select title, null, project_id from documents
      where guild_id = n.guild_id and id = n.document_id and not in_bin and project_id = any(${open('VIEW_DOCUMENTS')})
      union all
      select title, null, null from calendar_events
      where guild_id = n.guild_id and id = n.event_id and n.user_id = any(invitee_ids) and n.kind not in ${WITH_OWN_TITLE}
      union all
      select n.particulars #>> '{occurrence,title}', null, null where n.kind in ${WITH_OWN_TITLE}
      union all
      select title || ' with ' || name, null, null from bookings
      where guild_id = n.guild_id and id = n.booking_id and n.user_id in (owner_id, host_id)
      limit 1
    ) r
    where n.guild_id = ${values.add(guildId)} and n.user_id = ${values.add(userId)}
      ${read === undefined ? '' : `and ${read ? '' : 'not'} n.read`}
      ${batch === undefined ? '' : `and n.batch = ${values.add(batch)}`}
      ${kinds === undefined ? '' : `and n.kind = any(${values.add(kinds)})`}
      ${before === undefined ? '' : `and n.id < ${values.add(before)}`}`;
}

export function findItems(reader: Reader, filter: InboxFilter, limit: number, order: 'asc' | 'desc') {
  const values = new Parameters();
  const text = `
    select ${columnsOf(Notification, 'n')}, r.title, r.number, r.project_id as "projectId"
    ${inbox(reader, filter, values)} order by n.id ${order} limit ${values.add(limit)}`;
  return runPlanned<InboxItem>(reader.sql, text, values.values);
}

export async function countItems(reader: Reader, filter: InboxFilter): Promise<number> {
  const values = new Parameters();
  const text = `select count(*) ${inbox(reader, filter, values)}`;
  return (await runPlanned<{ count: number }>(reader.sql, text, values.values))[0]?.count ?? 0;
}

export const setRead = plannedStatement<
  [guildId: string, userId: string, read: boolean, ids: string[] | null]
>(`
  update notifications set read = $3
  where guild_id = $1 and user_id = $2 and read <> $3 and ($4::uuid[] is null or id = any($4))`);

/** Over all guilds. Returns a row for each that it deleted. */
export const dropOld = plannedStatement<[before: Instant, limit: number], object>(`
  delete from notifications where ctid = any(array(select ctid from notifications where at < $1 limit $2)) returning 1`);

/** Over all guilds. A mention names one of three kinds of record, so no foreign key takes it along. */
export const dropOrphanMentions = plannedStatement<[limit: number], object>(`
  delete from mentions where ctid = any(array(
    select ctid from mentions m
    where ${['tasks', 'comments', 'documents']
      .map((table) => `not exists (select from ${table} where guild_id = m.guild_id and id = m.record_id)`)
      .join(' and ')}
    limit $1))
  returning 1`);
