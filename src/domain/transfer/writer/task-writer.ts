import { Task } from '../../../../entities/task';
import { validateInput } from '../../../../schema/input';
import { TaskCreateInput, TaskUpdateInput } from '../../../../schema/task-inputs';
import { later } from '../../../platform/clock';
import { groupBy } from '../../../platform/group-by';
import { binPatch } from '../../kernel/bin';
import { claimReminders } from '../../messages/notifications/news.sql';
import { LEAD_MS } from '../../messages/notifications/reminders.jobs';
import { changeTask } from '../../work/tasks/change-task';
import { addTask } from '../../work/tasks/create-task';
import { reorderTasks } from '../../work/tasks/reorder-tasks';
import { setDueTimesOf } from '../../work/tasks/schedule';
import { editTask } from '../../work/tasks/update-task';
import type { Ordering } from '../plan/steps';
import { projectRefOf, unchecked } from './board-writers';
import { commentWriter } from './comment-writer';
import type { Step } from './step';
import { inputMaker, type TaskPart } from './task-input';
import type { Writer } from './write-parts';
import { findTasksByExternalId } from './writer.sql';

/** An archive's task keeps its number, unless that would use up more than so many of the guild's. */
const MAX_KEPT_NUMBER = 100_000_000;

/** The source's dates, put in an order that can have happened: the insights are filled in from them. */
function pastOf(step: Step, task: Task, part: TaskPart) {
  const isDone = task.status === 'DONE';
  const completedAt = isDone
    ? (part.completedAt ?? part.updatedAt ?? part.startedAt ?? part.createdAt ?? null)
    : null;
  const known = [part.createdAt, part.startedAt, completedAt, part.updatedAt]
    .filter((at) => at != null)
    .sort();
  const [createdAt, updatedAt] = [known[0], known.at(-1)];
  const past = step.pastOf({ creatorName: part.creatorName, createdAt, updatedAt });
  if (!createdAt) return past;
  const startedAt =
    part.startedAt && completedAt && part.startedAt > completedAt ? completedAt : part.startedAt;
  return { ...past, startedAt: startedAt ?? null, completedAt };
}

/** For a CSV that comes back to the project which it left: the tasks that it may be of. */
async function findByNumber({ tx, of }: Step, parts: TaskPart[]) {
  const numbers = parts.flatMap(({ number }) => number ?? []);
  if (!of.projectId || numbers.length === 0) return [];
  return tx
    .select(Task, { projectId: of.projectId, number: { $in: numbers } })
    .select(['id', 'number', 'createdAt'])
    .execute<Pick<Task, 'id' | 'number' | 'createdAt'>[]>();
}

export const taskWriter: Writer<'tasks', Task> = {
  kind: 'tasks',
  entity: Task,

  async edit({ tx, lookups }, task, { completedAt, ...input }) {
    await editTask(tx, task, validateInput(TaskUpdateInput, input), lookups);
    if (task.status === 'DONE' && typeof completedAt === 'string') changeTask(tx, task, { completedAt });
  },

  async prepare(step, parts) {
    const { tx, links, lookups } = step;
    const inputOf = await inputMaker(step, parts);
    const externalIds = parts.flatMap(({ externalId }) => externalId ?? []);
    const found = externalIds.length > 0 ? await findTasksByExternalId(tx.sql, tx.guildId, externalIds) : [];
    const holders = new Map(found.map((task) => [task.externalId, task]));
    await lookups.loadExternalIds(externalIds);
    const numbered = await findByNumber(step, parts);

    function match({ externalId, number, createdAt, projectId }: TaskPart): string | undefined {
      const holder = holders.get(externalId ?? '');
      if (holder && holder.projectId === links.idOf('projects', projectId)) return holder.id;
      return numbered.find((task) => task.number === number && task.createdAt === createdAt)?.id;
    }

    const knownIds = parts.flatMap((part) => [
      links.idOf('tasks', part.id),
      match(part),
      step.isArchive ? part.id : null,
    ]);
    const writeComments = await commentWriter(step, parts.some(({ comments }) => comments) ? knownIds : []);
    const dueSoon: string[] = [];
    const horizon = later(tx.now, LEAD_MS);

    return {
      match,
      inputOf,
      async add(input, part) {
        const project = tx.project(projectRefOf(step, part).projectId);
        const isTaken = holders.has(part.externalId ?? '');
        const externalId = isTaken ? null : part.externalId;
        const checked = validateInput(TaskCreateInput, unchecked({ ...input, externalId }));
        if (step.isArchive && part.number && part.number <= MAX_KEPT_NUMBER) tx.skipToTaskNumber(part.number);
        const task = await addTask(tx, project, checked, lookups);
        // It is not written before the next statement, so it is inserted with its past.
        Object.assign(task, pastOf(step, task, part), binPatch(task, part.inBin, tx.now), {
          asImported: true,
        });
        setDueTimesOf(tx, task);
        if (isTaken)
          step.report(part, `It has no external id, since a task of another project has ${part.externalId}.`);
        return task;
      },
      complete(task, part, link) {
        const isTouched = link.changedBy === step.of.id || task.updatedAt === tx.now;
        if (isTouched && task.dueAt && task.dueAt <= horizon) dueSoon.push(task.id);
        return writeComments(task, part, link.madeBy === step.of.id);
      },
      async finish() {
        // Or the import would be followed by a notice for each task that is due or overdue.
        if (dueSoon.length > 0) await claimReminders(tx.sql, tx.guildId, dueSoon, horizon);
      },
    };
  },
};

/** Only the tasks that this import has made are moved. */
export async function writeOrder({ tx, links, of }: Step, { taskIds: keys }: Ordering): Promise<void> {
  await links.load('tasks', keys);
  const ids = keys.flatMap(
    (key) => (links.get('tasks', key)?.madeBy === of.id && links.idOf('tasks', key)) || [],
  );
  const found = new Map((await tx.briefs(Task, ids)).map((task) => [task.id, task]));
  const tasks = ids.flatMap((id) => found.get(id) ?? []);
  for (const [columnId, own] of groupBy(tasks, (task) => task.columnId)) {
    const ref = { guildId: tx.guildId, projectId: own[0]?.projectId ?? '' };
    await reorderTasks(tx, ref, { columnId, taskIds: own.map(({ id }) => id) });
  }
}
