import { Document } from '../../../entities/document';
import { Project } from '../../../entities/project';
import { Task } from '../../../entities/task';
import { Topic } from '../../../entities/topic';
import { MINUTE } from '../../platform/clock';
import { Sweep } from '../kernel/background';
import { guildSweep } from '../kernel/guild-sweep';
import type { GuildTransaction } from '../kernel/guild-transaction';
import { removeTopic } from '../knowledge/documents/topics';
import { removeTasks } from '../work/tasks/delete-task';
import { purgeGuild } from './delete-guild';
import { hideProject, purgeProject } from './delete-project';
import { findDeletedGuilds, findGuildsWithBinsDue } from './purges.sql';

const BATCH = 200;

/** Parents go first, so that what they take along is not logged one by one. */
async function purgeNext(tx: GuildTransaction): Promise<boolean> {
  const due = { guildId: tx.guildId, deleteAt: { $lte: tx.now } };

  const project = await tx.em.findOne(Project, due);
  if (project) {
    await (project.purging ? purgeProject(tx, project.id) : hideProject(tx, project));
    return true;
  }
  const topic = await tx.em.findOne(Topic, due);
  if (topic) {
    await removeTopic(tx, topic);
    return true;
  }
  const documents = await tx.findBriefs(Document, due, BATCH);
  for (const document of documents) tx.remove('document.deleted', document);
  const tasks = await tx.findBriefs(Task, due, BATCH);
  await removeTasks(tx, tasks);
  return documents.length === BATCH || tasks.length === BATCH;
}

/** Deletes what has been in the bin for 30 days, and finishes the purges of projects that were interrupted. */
export const [emptyBins, emptyBinsInGuild] = guildSweep('empty-bins', {
  everyMs: MINUTE,
  findGuilds: findGuildsWithBinsDue,
  step: purgeNext,
});

/** Finishes the purges of guilds that were interrupted. */
export const purgeGuilds = new Sweep('purge-guilds', MINUTE, async (ctx) => {
  for (const { guildId } of await findDeletedGuilds(ctx.services.db)) await purgeGuild(ctx, guildId);
});
