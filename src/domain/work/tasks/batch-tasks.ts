import { Task } from '../../../../entities/task';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { MAX_BATCH, TaskBatchInput } from '../../../../schema/task-batch';
import { invalid, refusalAt, unknownReference } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import { loopTurn } from '../../../platform/loop-turns';
import { MB } from '../../../platform/weight';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { batchesOf } from '../../kernel/id-lists';
import type { GuildRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';
import { addTask } from './create-task';
import { removeTasks } from './delete-task';
import { Lookups } from './lookups';
import { measureText } from './task-references.sql';
import { editTask } from './update-task';
import { projectFor } from './upsert-task';

/** The ORM looks through every loaded entity before each statement, so they are written and let go this many at a time. */
const AT_A_TIME = 100;
/** Tasks to update are loaded whole, and held until they have been answered. */
const MAX_TEXT_BYTES = 16 * MB;

/** Runs `work` on a few items at a time. It gets them with their paths in the input. */
async function inSteps<T>(
  tx: GuildTransaction,
  list: keyof TaskBatchInput,
  items: T[],
  work: (some: { item: T; path: string }[]) => Promise<void>,
): Promise<void> {
  const located = items.map((item, index) => ({ item, path: `${list}.${index}` }));
  for (const some of batchesOf(located, AT_A_TIME)) {
    await work(some);
    await tx.sql.flush();
    tx.em.clear();
    await loopTurn(tx.guildId);
  }
}

async function at<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw refusalAt(path, error);
  }
}

/** Finds a task among those that were loaded. An unknown, a hidden and a foreign id are refused alike. */
function among(tx: GuildTransaction, tasks: Task[], id: string, field: string): Task {
  const task = tasks.find((each) => each.id === id);
  if (!task || !tx.sees(Task, task)) throw unknownReference(field, 'a task of this guild');
  // Noted among the checks that a repeat of the request must pass again.
  tx.require('VIEW_TASKS', task.projectId);
  return task;
}

const anyOf = (ids: string[]) => ({ id: { $in: ids.filter(isUuid) } });

function refuseRepeats(list: keyof TaskBatchInput, ids: string[]): void {
  const index = ids.findIndex((id, place) => ids.indexOf(id) < place);
  if (index >= 0) throw invalid(`${list}.${index}`, 'names a task for the second time');
}

async function readBatch(tx: GuildTransaction, given: Unchecked<TaskBatchInput>) {
  const lists = Object.entries(given).filter((entry): entry is [string, unknown[]] =>
    Array.isArray(entry[1]),
  );
  if (lists.reduce((sum, [, items]) => sum + items.length, 0) > MAX_BATCH) {
    const [longest] = lists.reduce((a, b) => (b[1].length > a[1].length ? b : a));
    throw invalid(longest, `takes the batch past ${MAX_BATCH} items in all`);
  }
  const { create = [], update = [], delete: deleted = [] } = validateInput(TaskBatchInput, given);
  const updatedIds = update.map(({ id }) => id);
  refuseRepeats('update', updatedIds);
  refuseRepeats('delete', deleted);

  const inSight = (await tx.inSight(Task, updatedIds)).map(({ id }) => id);
  const [text] = inSight.length > 0 ? await measureText(tx.sql, tx.guildId, inSight) : [];
  if (text && text.bytes > MAX_TEXT_BYTES)
    throw invalid(
      'update',
      `names tasks that hold over ${MAX_TEXT_BYTES / MB} MB of text; send fewer at a time`,
    );
  return { create, update, deleted };
}

/** Makes, changes and deletes tasks by the rules for one, all or none. A refusal names its item. */
export const batchTasks = (ctx: Context, ref: GuildRef, given: Unchecked<TaskBatchInput>) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const { create, update, deleted } = await readBatch(tx, given);
    const [created, updated]: [Task[], Task[]] = [[], []];
    const lookups = new Lookups(tx);
    await lookups.loadExternalIds([...create, ...update].flatMap(({ externalId }) => externalId ?? []));

    await inSteps(tx, 'create', create, async (some) => {
      for (const { item, path } of some)
        created.push(await at(path, () => addTask(tx, projectFor(tx, item), item, lookups)));
    });
    await inSteps(tx, 'update', update, async (some) => {
      const tasks = await tx.find(Task, anyOf(some.map(({ item }) => item.id)));
      for (const { item, path } of some)
        updated.push(await at(path, () => editTask(tx, among(tx, tasks, item.id, 'id'), item, lookups)));
    });
    await inSteps(tx, 'delete', deleted, async (some) => {
      const tasks = await tx.findBriefs(Task, anyOf(some.map(({ item }) => item)));
      for (const { item, path } of some) {
        const { projectId } = among(tx, tasks, item, path);
        await at(path, () => tx.require('MANAGE_TASKS', projectId));
      }
      await removeTasks(tx, tasks);
    });
    return { created, updated, deleted };
  });
