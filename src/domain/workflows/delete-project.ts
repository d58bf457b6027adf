import { Document } from '../../../entities/document';
import { Member } from '../../../entities/member';
import { Project } from '../../../entities/project';
import { Task } from '../../../entities/task';
import { forgetRecords } from '../changes/forget.jobs';
import { dropFromScopes } from '../integrations/coworkers/write-coworkers';
import { recordForDocumentReaders } from '../kernel/access-change';
import { holdersOf, theUser } from '../kernel/audience';
import type { Context } from '../kernel/context';
import { inBatches } from '../kernel/guild-sweep';
import type { GuildTransaction } from '../kernel/guild-transaction';
import type { RecordRef } from '../kernel/refs';
import { inGuild } from '../kernel/write';
import { dropSomeFacts } from '../work/insights/insights';
import { getProject, isDefaultProject } from '../work/projects/write-projects';
import { dropLinksTo } from '../work/tasks/task-references.sql';

const BATCH = 500;

/** Once it is gone nobody holds anything in it, so those who saw it through its own grants are named. */
async function formerViewers(tx: GuildTransaction, project: Project): Promise<string[]> {
  const named = (await tx.all(Member)).filter((member) => {
    const access = tx.directory.accessOf(member);
    return access.can('VIEW_TASKS', project.id) && (project.isPersonal || !access.can('VIEW_TASKS'));
  });
  return [...(project.isPersonal ? [] : [holdersOf('VIEW_TASKS')]), ...named.map(({ id }) => theUser(id))];
}

/** Takes the project out of everyone's sight. `purgeProject` then removes its rows. */
export async function hideProject(tx: GuildTransaction, project: Project): Promise<void> {
  await recordForDocumentReaders(tx, project.id);
  // Being due, it is found by the bin's sweep if its purge is interrupted.
  Object.assign(project, { purging: true, deleteAt: tx.now });
  tx.record('project.deleted', project, { audience: await formerViewers(tx, project) });
  await dropFromScopes(tx, project.id);
}

/** Deletes up to a batch of the project's tasks or documents, and returns their ids. */
async function deleteSome(tx: GuildTransaction, entity: typeof Task | typeof Document, projectId: string) {
  const rows = await tx
    .children<Task | Document>(entity, { projectId })
    .select('id')
    .limit(BATCH)
    .execute<{ id: string }[]>();
  const ids = rows.map(({ id }) => id);
  await tx.em.nativeDelete<Task | Document>(entity, { guildId: tx.guildId, id: { $in: ids } });
  await forgetRecords(tx, ids);
  return ids;
}

/** Removes the next batch of a hidden project's rows, and returns whether more remain. */
export async function purgeProject(tx: GuildTransaction, projectId: string): Promise<boolean> {
  const taskIds = await deleteSome(tx, Task, projectId);
  await dropLinksTo(tx.sql, tx.guildId, taskIds);
  if (taskIds.length === BATCH || (await deleteSome(tx, Document, projectId)).length === BATCH) return true;
  if (await dropSomeFacts(tx, projectId)) return true;
  await tx.em.nativeDelete(Project, { guildId: tx.guildId, id: projectId });
  return false;
}

export async function deleteProject(ctx: Context, ref: RecordRef): Promise<string> {
  const projectId = await inGuild(ctx, ref.guildId, async (tx) => {
    const project = await getProject(tx, ref.id, 'MANAGE_PROJECTS');
    if (project.isDefault) throw isDefaultProject('deleted');
    await hideProject(tx, project);
    return project.id;
  });
  await inBatches(ctx, ref.guildId, (tx) => purgeProject(tx, projectId));
  return projectId;
}
