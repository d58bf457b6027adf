import type { Row } from '../../../../entities/columns';
import { Milestone } from '../../../../entities/milestone';
import type { Project } from '../../../../entities/project';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { MilestoneCreateInput, MilestoneUpdateInput } from '../../../../schema/milestone';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { PageRequest } from '../../kernel/paging';
import { requireRoom } from '../../kernel/quotas';
import type { Reader } from '../../kernel/reader';
import type { ProjectRecordRef, ProjectRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { readTimes } from '../../text/parse-times';
import { countTasksByMilestone } from '../tasks/task-counts.sql';
import { openProjectsOf } from '../tasks/task-filter.sql';
import { dropMilestone } from '../tasks/task-references.sql';

export const listMilestones = (reader: Reader, projectId: string, request: PageRequest) =>
  reader.page(Milestone, { projectId }, request);

export const listAllMilestones = (reader: Reader, request: PageRequest) =>
  reader.page(Milestone, { projectId: { $in: openProjectsOf(reader) } }, request);

export async function lookUpMilestone(reader: Reader, projectId: string, id: string) {
  const [milestone] = await reader.byIds(Milestone, [id]);
  return milestone?.projectId === projectId ? milestone : null;
}

export const milestonesByIds = (reader: Reader, ids: string[]) => reader.byIds(Milestone, ids);

export const progressOfMilestones = (reader: Reader, ids: string[]) =>
  countTasksByMilestone(reader.sql, reader.guildId, reader.access.projectsWith('VIEW_TASKS'), ids);

export async function addMilestone(tx: GuildTransaction, project: Row<Project>, input: MilestoneCreateInput) {
  tx.require('MANAGE_MILESTONES', project.id);
  const fields = readTimes(Milestone, input, tx.zone);
  await requireRoom(tx, 'milestones', await tx.countAll(Milestone));
  const milestone = tx.create(Milestone, { ...fields, projectId: project.id });
  tx.record('milestone.created', milestone);
  return milestone;
}

export const createMilestone = (
  ctx: ContextOrTransaction,
  ref: ProjectRef,
  given: Unchecked<MilestoneCreateInput>,
) =>
  inGuild(ctx, ref.guildId, (tx) =>
    addMilestone(
      tx,
      tx.project(ref.projectId, 'MANAGE_MILESTONES'),
      validateInput(MilestoneCreateInput, given),
    ),
  );

export const updateMilestone = (
  ctx: ContextOrTransaction,
  ref: ProjectRecordRef,
  given: Unchecked<MilestoneUpdateInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const milestone = await tx.getInProject(Milestone, ref, 'MANAGE_MILESTONES');
    const input = validateInput(MilestoneUpdateInput, given);
    return tx.update('milestone.updated', milestone, readTimes(Milestone, input, tx.zone));
  });

export const deleteMilestone = (ctx: ContextOrTransaction, ref: ProjectRecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const milestone = await tx.getInProject(Milestone, ref, 'MANAGE_MILESTONES');
    await dropMilestone(tx.sql, tx.guildId, milestone.id);
    return tx.remove('milestone.deleted', milestone);
  });
