import { Member } from '../../../entities/member';
import { Project } from '../../../entities/project';
import { Task } from '../../../entities/task';
import { holdersOf, theUser } from '../kernel/audience';
import type { Context } from '../kernel/context';
import type { GuildTransaction } from '../kernel/guild-transaction';
import type { RecordRef } from '../kernel/refs';
import { inGuild, inGuildAsSystem } from '../kernel/write';
import { getProject, isDefaultProject } from '../projects/write-projects';
import { dropDependencies } from '../statements/task-references';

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
  project.purging = true;
  tx.record('project.deleted', project, { audience: await formerViewers(tx, project) });
}

/** Removes a hidden project a batch at a time, so that the guild's other writers get their turns. */
export async function purgeProject(ctx: Context, guildId: string, projectId: string): Promise<void> {
  const purgeBatch = async (tx: GuildTransaction) => {
    const tasks = await tx
      .children(Task, { projectId })
      .select('id')
      .limit(BATCH)
      .execute<{ id: string }[]>();
    const ids = tasks.map(({ id }) => id);
    await tx.em.nativeDelete(Task, { guildId, id: { $in: ids } });
    await dropDependencies(tx.sql, guildId, ids);
    if (ids.length < BATCH) await tx.em.nativeDelete(Project, { guildId, id: projectId });
    return ids.length === BATCH;
  };
  while (await inGuildAsSystem(ctx, guildId, purgeBatch, { auxiliary: true }));
}

export async function deleteProject(ctx: Context, ref: RecordRef): Promise<string> {
  const projectId = await inGuild(ctx, ref.guildId, async (tx) => {
    const project = await getProject(tx, ref.id, 'MANAGE_PROJECTS');
    if (project.isDefault) throw isDefaultProject('deleted');
    await hideProject(tx, project);
    return project.id;
  });
  await purgeProject(ctx, ref.guildId, projectId);
  return projectId;
}
