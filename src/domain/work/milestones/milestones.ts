import { z } from 'zod';
import { Milestone } from '../../../../entities/milestone';
import { name } from '../../../../schema/rules';
import { validate } from '../../../platform/validation';
import type { Context } from '../../kernel/context';
import type { PageRequest } from '../../kernel/paging';
import { requireRoom } from '../../kernel/quotas';
import type { Reader } from '../../kernel/reader';
import type { ProjectRecordRef, ProjectRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';
import { readDateOrInstant } from '../../text/parse-times';
import { countTasksByMilestone } from '../tasks/task-lists.sql';
import { dropMilestone } from '../tasks/task-references.sql';

const milestoneInput = z.object({ name, dueDate: z.string() });

export const listMilestones = (reader: Reader, projectId: string, request: PageRequest) =>
  reader.page(Milestone, { projectId }, request);

export async function lookUpMilestone(reader: Reader, projectId: string, id: string) {
  const [milestone] = await reader.byIds(Milestone, [id]);
  return milestone?.projectId === projectId ? milestone : null;
}

export const milestonesByIds = (reader: Reader, ids: string[]) => reader.byIds(Milestone, ids);

export const progressOfMilestones = (reader: Reader, ids: string[]) =>
  countTasksByMilestone(reader.sql, reader.guildId, reader.access.projectsWith('VIEW_TASKS'), ids);

export const createMilestone = (ctx: Context, ref: ProjectRef, given: unknown) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const project = tx.project(ref.projectId, 'MANAGE_MILESTONES');
    const input = validate(milestoneInput, given);
    const dueDate = readDateOrInstant('dueDate', input.dueDate, tx.zone);
    await requireRoom(tx, 'milestones', await tx.countAll(Milestone));
    const milestone = tx.create(Milestone, { ...input, dueDate, projectId: project.id });
    tx.record('milestone.created', milestone);
    return milestone;
  });

export const updateMilestone = (ctx: Context, ref: ProjectRecordRef, given: unknown) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const milestone = await tx.getInProject(Milestone, ref, 'MANAGE_MILESTONES');
    const input = validate(milestoneInput.partial(), given);
    const dueDate = readDateOrInstant('dueDate', input.dueDate, tx.zone);
    return tx.update('milestone.updated', milestone, { ...input, dueDate });
  });

export const deleteMilestone = (ctx: Context, ref: ProjectRecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const milestone = await tx.getInProject(Milestone, ref, 'MANAGE_MILESTONES');
    await dropMilestone(tx.sql, tx.guildId, milestone.id);
    return tx.remove('milestone.deleted', milestone);
  });
