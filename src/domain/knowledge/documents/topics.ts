import { Document } from '../../../../entities/document';
import { Topic } from '../../../../entities/topic';
import { TopicCreateInput, TopicUpdateInput } from '../../../../schema/document';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { forgetChildren } from '../../changes/forget.jobs';
import { binPatch } from '../../kernel/bin';
import { changesTo } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { requireRoom } from '../../kernel/quotas';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { destination, storedProjectId } from './destination';
import { changeDocument } from './documents';

/** Without their content, which may be large. */
const documentsIn = (tx: GuildTransaction, { guildId, id }: Topic) =>
  tx.em.find(Document, { guildId, topicId: id }, { exclude: ['content'] }) as Promise<Document[]>;

export async function addTopic(tx: GuildTransaction, input: TopicCreateInput): Promise<Topic> {
  const project = destination(tx, input.projectId, 'MANAGE_TOPICS');
  await requireRoom(tx, 'topics', await tx.countAll(Topic));
  const topic = tx.create(Topic, {
    name: input.name,
    projectId: project.id,
    ...binPatch({ inBin: false }, input.inBin, tx.now),
  });
  tx.record('topic.created', topic);
  return topic;
}

export const createTopic = (ctx: ContextOrTransaction, ref: GuildRef, given: Unchecked<TopicCreateInput>) =>
  inGuild(ctx, ref.guildId, (tx) => addTopic(tx, validateInput(TopicCreateInput, given)));

/** Binning, restoring or moving a topic does the same to its documents. */
export const updateTopic = (ctx: ContextOrTransaction, ref: RecordRef, given: Unchecked<TopicUpdateInput>) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const topic = await tx.get(Topic, ref.id);
    const input = validateInput(TopicUpdateInput, given);
    const changes = changesTo(topic, { ...input, projectId: storedProjectId(tx, input.projectId) });
    if (Object.keys(changes).length === 0) return topic;

    tx.require('MANAGE_TOPICS', topic.projectId);
    const { projectId, inBin } = changes;
    if (projectId !== undefined) destination(tx, projectId, 'MANAGE_TOPICS');
    tx.update('topic.updated', topic, { ...changes, ...binPatch(topic, inBin, tx.now) });
    if (projectId === undefined && inBin === undefined) return topic;

    for (const document of await documentsIn(tx, topic))
      changeDocument(tx, document, { projectId, ...binPatch(document, inBin, tx.now) });
    return topic;
  });

/** Its documents go with it. */
export async function removeTopic(tx: GuildTransaction, topic: Topic): Promise<string> {
  await forgetChildren(tx, Document, { topicId: topic.id });
  return tx.remove('topic.deleted', topic);
}

export const deleteTopic = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => removeTopic(tx, await tx.get(Topic, ref.id, 'MANAGE_TOPICS')));
