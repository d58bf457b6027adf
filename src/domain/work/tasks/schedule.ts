import type { Task } from '../../../../entities/task';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { dueAtOf } from '../../text/parse-times';
import { repeatTimeOf } from './occurrences';
import { findPlainDeadlines, setDueTimes } from './task-references.sql';

/** Works out the moments that lists and sweeps find a task by. */
export function setDueTimesOf({ guild: { timezone }, now }: GuildTransaction, task: Task): void {
  task.dueAt = task.deadline && dueAtOf(task.deadline, timezone);
  task.repeatsAt = repeatTimeOf(task, now, timezone);
}

const SERIES_FIELDS = ['deadline', 'repeatDaysInterval', 'repeatAtDayOfMonth'];

/** A new deadline or rule starts a new series. A new end date only lengthens or shortens it. */
export function followSchedule(tx: GuildTransaction, task: Task, changedFields: string[]): void {
  const restarts = changedFields.some((field) => SERIES_FIELDS.includes(field));
  if (restarts) task.repeatsFrom = null;
  if (restarts || changedFields.includes('repeatEndDate')) setDueTimesOf(tx, task);
}

/** A plain date falls due at the end of its day in the guild's zone, so a new zone moves that moment. */
export async function rezoneDeadlines(tx: GuildTransaction, zone: string): Promise<void> {
  const deadlines = (await findPlainDeadlines(tx.sql, tx.guildId)).map(({ deadline }) => deadline);
  await setDueTimes(
    tx.sql,
    tx.guildId,
    deadlines,
    deadlines.map((deadline) => dueAtOf(deadline, zone)),
  );
}
