import { Label } from '../../../../entities/label';
import { Milestone } from '../../../../entities/milestone';
import { Task } from '../../../../entities/task';
import { validateInput } from '../../../../schema/input';
import { TaskCreateInput, TaskUpdateInput } from '../../../../schema/task-inputs';
import { later } from '../../../platform/clock';
import { binPatch } from '../../kernel/bin';
import { countPaidSeats, maximumOf, type Quota } from '../../kernel/quotas';
import { claimReminders } from '../../messages/notifications/news.sql';
import { LEAD_MS } from '../../messages/notifications/reminders.jobs';
import { membersByIds } from '../../people/members/read-members';
import { changeTask } from '../../work/tasks/change-task';
import { checkAhead } from '../../work/tasks/check-references';
import { addTask } from '../../work/tasks/create-task';
import { reorderTasks } from '../../work/tasks/reorder-tasks';
import { setDueTimesOf } from '../../work/tasks/schedule';
import { editTask } from '../../work/tasks/update-task';
import { groupBy } from '../plan/graphs';
import type { Ordering, Parts } from '../plan/steps';
import { loadProjects, projectRefOf, unchecked } from './board-writers';
import { commentWriter } from './comment-writer';
import type { Fields, Step } from './step';
import type { Writer } from './write-parts';
import { findTasksByExternalId } from './writer.sql';

type TaskPart = Parts['tasks'];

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

async function loadReferences(step: Step, parts: TaskPart[]): Promise<void> {
  const { links } = step;
  await loadProjects(step, parts);
  await links.load(
    'columns',
    parts.map(({ columnId }) => columnId),
  );
  await links.load(
    'labels',
    parts.flatMap(({ labelIds = [] }) => labelIds),
    Label,
  );
  await links.load(
    'milestones',
    parts.map(({ milestoneId }) => milestoneId),
    Milestone,
  );
  await links.load(
    'tasks',
    parts.flatMap(({ parentId, dependencyIds = [] }) => [parentId, ...dependencyIds]),
    Task,
  );
}

/** Returns what makes the rules' input of a part, with its references turned into the guild's own. */
async function inputMaker(step: Step, parts: TaskPart[]) {
  const { tx, links } = step;
  await loadReferences(step, parts);
  const named = parts.flatMap(({ assignedUserIds = [], watcherIds = [] }) => [
    ...assignedUserIds,
    ...watcherIds,
  ]);
  const members = new Set((await membersByIds(tx, [...new Set(named)])).map(({ id }) => id));
  const stillHere = (ids?: string[]) => ids?.filter((id) => members.has(id));
  const labelIds = links.idsOf('labels', [...new Set(parts.flatMap((part) => part.labelIds ?? []))]) ?? [];
  await checkAhead(tx, step.lookups, { labelIds, memberIds: [...members] });
  const paidSeats = await countPaidSeats(tx);

  function within(quota: Quota, part: TaskPart, ids: string[] | undefined, taken = 0) {
    const most = maximumOf(quota, tx.services.plans, paidSeats);
    if (!ids || ids.length + taken <= most) return ids;
    step.report(part, `Some were left out, since the guild's plan allows ${most} ${quota}.`);
    return ids.slice(0, Math.max(most - taken, 0));
  }

  return (part: TaskPart): Fields => {
    const projectId = links.idOf('projects', part.projectId) ?? undefined;
    const columns = tx.directory.projects.get(projectId ?? '')?.columns;
    const linkedId = links.idOf('columns', part.columnId);
    const column =
      columns?.find(({ id }) => id === linkedId) ?? columns?.find(({ status }) => status === part.status);
    const assignedUserIds = within('assignees on a task', part, stillHere(part.assignedUserIds));
    const roleIds = part.assignedRoleIds?.filter((id) => tx.directory.roles.has(id));
    const { text, description, priority, effort, startDate, deadline, subtasks, completedAt } = part;
    const { repeatDaysInterval, repeatAtDayOfMonth, repeatEndDate } = part;
    return {
      ...{ text, description, priority, effort, startDate, deadline, subtasks, completedAt },
      ...{ repeatDaysInterval, repeatAtDayOfMonth, repeatEndDate, projectId, assignedUserIds },
      columnId: column?.id,
      inBin: step.isArchive ? part.inBin : undefined,
      assignedRoleIds: within('assignees on a task', part, roleIds, assignedUserIds?.length),
      watcherIds: stillHere(part.watcherIds),
      labelIds: within('labels on one item', part, links.idsOf('labels', part.labelIds)),
      milestoneId: links.idOf('milestones', part.milestoneId),
      parentId: links.idOf('tasks', part.parentId),
      dependencyIds: links.idsOf('tasks', part.dependencyIds),
    };
  };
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
