import { Task } from '../../../../entities/task';
import { type Unchecked, validateInput } from '../../../../schema/input';
import {
  externalId as externalIdRule,
  TaskCreateInput,
  TaskUpsertInput,
} from '../../../../schema/task-inputs';
import { AppError, invalid } from '../../../platform/errors';
import { validate } from '../../../platform/validation';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { GuildRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { addTask } from './create-task';
import { editTask } from './update-task';

interface UpsertRequest extends GuildRef {
  externalId: string;
  mustExist?: boolean | null;
}

/** The project for a new task: the one that its input names, or else the default one. */
export const projectFor = (tx: GuildTransaction, { projectId }: { projectId?: string }) =>
  projectId === undefined ? tx.project('default', 'MANAGE_TASKS') : tx.projectReference(projectId);

/** Changes the task with an external id, or makes it. The guild's lock keeps two callers from both making it. */
export const upsertTask = (
  ctx: ContextOrTransaction,
  request: UpsertRequest,
  given: Unchecked<TaskUpsertInput>,
) =>
  inGuild(ctx, request.guildId, async (tx) => {
    const externalId = validate(externalIdRule, request.externalId, 'externalId');
    const input = validateInput(TaskUpsertInput, given);
    if (input.externalId !== undefined && input.externalId !== externalId)
      throw invalid('externalId', 'must be the one by which the task is named, or be left out');

    const [known] = await tx.find(Task, { externalId });
    if (known) {
      if (!tx.admits(Task, known)) throw invalid('externalId', 'belongs to a task that is being deleted');
      return { created: false, task: await editTask(tx, known, input) };
    }
    if (request.mustExist || input.expectedVersion !== undefined)
      throw new AppError('VERSION_CONFLICT', 'No task has this external id. It may have been deleted.');
    const fields = validateInput(TaskCreateInput, { ...input, text: input.text, externalId });
    const task = await addTask(tx, projectFor(tx, input), fields);
    return { created: true, task: input.inBin ? await editTask(tx, task, { inBin: true }) : task };
  });
