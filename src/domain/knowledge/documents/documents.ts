import { Document } from '../../../../entities/document';
import { Label } from '../../../../entities/label';
import { Topic } from '../../../../entities/topic';
import { DocumentCreateInput, DocumentUpdateInput } from '../../../../schema/document';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { invalid, notFound, unknownReference } from '../../../platform/errors';
import { binPatch } from '../../kernel/bin';
import { Context } from '../../kernel/context';
import { apply, changesTo, type Patch, requireVersion } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { editList, without } from '../../kernel/id-lists';
import { requireRoom } from '../../kernel/quotas';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { finishIndexing } from '../search/index-passages.jobs';
import { destination, storedProjectId } from './destination';
import { noteRevision, revisionsOf, revisionTexts } from './revisions';

/** Applies an authorised patch. If it changes anything, the document gets a new version. */
export function changeDocument(tx: GuildTransaction, document: Document, patch: Patch<Document>): void {
  const fields = apply(document, patch);
  if (fields.length === 0) return;
  document.version++;
  document.updatedAt = tx.now;
  tx.record('document.updated', document, { fields });
}

async function checkTopic(tx: GuildTransaction, topicId: string, projectId: string, inBin: boolean) {
  const [topic] = await tx.byIds(Topic, [topicId]);
  if (topic?.projectId !== projectId) throw unknownReference('topicId', 'a topic of the project');
  if (topic.inBin && !inBin)
    throw invalid('topicId', 'names a topic in the bin, which must be restored first');
}

async function checkLabels(tx: GuildTransaction, before: string[], after: string[]): Promise<void> {
  await tx.references(Label, without(after, before), 'labelIds');
  await requireRoom(tx, 'labels on one item', before.length, after.length);
}

/** A document that leaves its topic's project, or the bin that its topic stays in, leaves the topic too. */
async function leavesTopic(tx: GuildTransaction, { topicId }: Document, changes: Patch<Document>) {
  if (!topicId || changes.topicId !== undefined) return false;
  if (changes.projectId) return true;
  return changes.inBin === false && !!(await tx.lookUp(Topic, topicId))?.inBin;
}

async function writeDocument(
  ctx: ContextOrTransaction,
  guildId: string,
  work: (tx: GuildTransaction) => Promise<Document>,
) {
  const document = await inGuild(ctx, guildId, work);
  // In a larger transaction, the sweep finishes it.
  if (ctx instanceof Context) await finishIndexing(ctx, document);
  return document;
}

export async function addDocument(tx: GuildTransaction, input: DocumentCreateInput): Promise<Document> {
  const project = destination(tx, input.projectId, 'MANAGE_DOCUMENTS');
  if (input.topicId) await checkTopic(tx, input.topicId, project.id, !!input.inBin);
  await checkLabels(tx, [], input.labelIds ?? []);
  const document = tx.create(Document, {
    ...input,
    ...binPatch({ inBin: false }, input.inBin, tx.now),
    projectId: project.id,
    creatorId: tx.userId,
    createdAt: tx.now,
    updatedAt: tx.now,
  });
  tx.record('document.created', document);
  await noteRevision(tx, document);
  return document;
}

export const createDocument = (
  ctx: ContextOrTransaction,
  ref: GuildRef,
  given: Unchecked<DocumentCreateInput>,
) => writeDocument(ctx, ref.guildId, (tx) => addDocument(tx, validateInput(DocumentCreateInput, given)));

export const updateDocument = (
  ctx: ContextOrTransaction,
  ref: RecordRef,
  given: Unchecked<DocumentUpdateInput>,
) =>
  writeDocument(ctx, ref.guildId, async (tx) => {
    const document = await tx.get(Document, ref.id);
    const { expectedVersion, addLabelIds, removeLabelIds, ...input } = validateInput(
      DocumentUpdateInput,
      given,
    );
    requireVersion(document, expectedVersion);
    const labelEdit = { set: input.labelIds, add: addLabelIds, remove: removeLabelIds };
    const changes = changesTo(document, {
      ...input,
      projectId: storedProjectId(tx, input.projectId),
      labelIds: editList('labelIds', document.labelIds, labelEdit),
    });
    if (Object.keys(changes).length === 0) return document;

    tx.require('MANAGE_DOCUMENTS', document.projectId);
    if (changes.projectId !== undefined) destination(tx, changes.projectId, 'MANAGE_DOCUMENTS');
    const { projectId = document.projectId, inBin = document.inBin } = changes;
    if (changes.topicId) await checkTopic(tx, changes.topicId, projectId, inBin);
    if (await leavesTopic(tx, document, changes)) changes.topicId = null;
    if (changes.labelIds) await checkLabels(tx, document.labelIds, changes.labelIds);
    const { content } = document;
    changeDocument(tx, document, { ...changes, ...binPatch(document, changes.inBin, tx.now) });
    if ('content' in changes || 'title' in changes)
      await noteRevision(tx, document, { content, apart: false });
    return document;
  });

/** Makes a revision's title and text the present ones. What they replace stays as a revision. */
export const restoreRevision = (
  ctx: ContextOrTransaction,
  ref: RecordRef & { documentId: string },
  expectedVersion?: number | null,
) =>
  writeDocument(ctx, ref.guildId, async (tx) => {
    const document = await tx.get(Document, ref.documentId, 'MANAGE_DOCUMENTS');
    const revision = (await revisionsOf(tx, [document.id])).find(({ id }) => id === ref.id.toLowerCase());
    const [text] = revision ? await revisionTexts(tx, [revision.id]) : [];
    if (!revision || !text) throw notFound('revision');
    requireVersion(document, expectedVersion);
    const { content, version } = document;
    changeDocument(tx, document, { title: revision.title, content: text.content });
    if (document.version > version) await noteRevision(tx, document, { content, apart: true });
    return document;
  });

export const deleteDocument = (ctx: ContextOrTransaction, ref: RecordRef, expectedVersion?: number | null) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const document = await tx.get(Document, ref.id, 'MANAGE_DOCUMENTS');
    requireVersion(document, expectedVersion);
    return tx.remove('document.deleted', document);
  });
