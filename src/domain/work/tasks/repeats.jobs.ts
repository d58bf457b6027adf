import { Task } from '../../../../entities/task';
import { SECOND } from '../../../platform/clock';
import { guildSweep } from '../../kernel/guild-sweep';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { changeTask } from './change-task';
import { findGuildsWithRepeats, findTasksToRepeat } from './due-tasks.sql';
import { occurrenceAfter } from './occurrences';
import { placeIn, positionAtEnd, putInColumn } from './placement';
import { setDueTimesOf } from './schedule';

/** Few, since each is loaded whole, and a checklist can take megabytes. */
const BATCH = 10;

/** Returns a done task to To do for its next future occurrence, or ends its series. */
async function reopen(tx: GuildTransaction, task: Task): Promise<void> {
  const next = occurrenceAfter(task, tx.now, tx.guild.timezone);
  if (!next) {
    task.repeatsAt = null;
    return;
  }
  const origin = task.repeatsFrom ?? task.deadline;
  const place = placeIn(tx.project(task.projectId), { status: 'TODO' });
  putInColumn(tx, task, place, await positionAtEnd(tx, place));
  Object.assign(task, { startedAt: null, repeatedAt: tx.now });
  changeTask(tx, task, {
    status: 'TODO',
    columnId: place.column.id,
    deadline: task.deadline && next,
    subtasks: task.subtasks.map((subtask) => ({ ...subtask, done: false })),
  });
  // Unlike a person's new deadline, this one continues the series.
  task.repeatsFrom = origin;
  setDueTimesOf(tx, task);
}

export const [repeatTasks, repeatTasksInGuild] = guildSweep('repeat-tasks', {
  everyMs: 5 * SECOND,
  findGuilds: findGuildsWithRepeats,
  async step(tx) {
    const due = await findTasksToRepeat(tx.sql, tx.now, tx.guildId, BATCH);
    const tasks = await tx.find(Task, { id: { $in: due.map(({ id }) => id) } });
    for (const task of tasks.sort((a, b) => a.number - b.number)) await reopen(tx, task);
    return due.length === BATCH;
  },
});
