import type { Row } from '../../../../entities/columns';
import { SavedView } from '../../../../entities/saved-view';
import { type Unchecked, validateInput } from '../../../../schema/input';
import {
  SavedViewCreateInput,
  type SavedViewListArgs,
  SavedViewUpdateInput,
} from '../../../../schema/saved-view';
import type { TaskFilter } from '../../../../schema/task-filter';
import { AppError, invalid, notFound, refusalAt, reservedTo } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import { holdersOf, theUser } from '../../kernel/audience';
import { changesTo } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { pageById } from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { readFilter } from '../tasks/read-filter';

/** For each member, and shared in each project. */
const MAX_VIEWS = 100;
const MAX_FILTER_LENGTH = 20_000;

type Sharing = Pick<SavedView, 'ownerId' | 'projectId'>;

const audienceOf = ({ ownerId, projectId }: Sharing) =>
  ownerId ? theUser(ownerId) : holdersOf('VIEW_TASKS', projectId);

const inSight = ({ userId, access }: Reader) => ({
  $or: [{ ownerId: userId }, { ownerId: null, projectId: { $in: access.projectsWith('VIEW_TASKS') } }],
});

export function listViews(reader: Reader, request: SavedViewListArgs) {
  const within = request.projectId == null ? {} : { projectId: reader.project(request.projectId).id };
  return pageById(() => reader.children(SavedView, { ...inSight(reader), ...within }), isUuid, request);
}

export const viewsByIds = (reader: Reader, ids: string[]) =>
  reader
    .children(SavedView, { ...inSight(reader), id: { $in: ids.filter(isUuid) } })
    .execute<Row<SavedView>[]>();

/** The filter without its nulls, if it would be accepted by a list. */
function checkFilter(tx: GuildTransaction, filter: TaskFilter): object {
  try {
    readFilter(tx, filter);
  } catch (error) {
    throw refusalAt('filter', error);
  }
  const text = JSON.stringify(filter, (_, value: unknown) => value ?? undefined);
  if (text.length > MAX_FILTER_LENGTH)
    throw invalid('filter', `must take at most ${MAX_FILTER_LENGTH} characters as JSON`);
  return JSON.parse(text) as object;
}

function readFields(tx: GuildTransaction, { shared, projectId, filter, ...plain }: SavedViewUpdateInput) {
  return {
    ...plain,
    ownerId: shared === undefined ? undefined : shared ? null : tx.userId,
    projectId: projectId && tx.projectReference(projectId).id,
    filter: filter && checkFilter(tx, filter),
  };
}

async function checkSharing(tx: GuildTransaction, { ownerId, projectId }: Sharing): Promise<void> {
  if (!ownerId && !projectId) throw invalid('projectId', 'is required for a view that is shared');
  if (!ownerId) tx.require('EDIT_TASKS', projectId);
  if ((await tx.countAll(SavedView, ownerId ? { ownerId } : { ownerId, projectId })) >= MAX_VIEWS)
    throw new AppError(
      'QUOTA_EXCEEDED',
      `A ${ownerId ? 'member' : 'project'} can have ${MAX_VIEWS} saved views. Delete one first.`,
    );
}

export const createView = (
  ctx: ContextOrTransaction,
  ref: GuildRef,
  given: Unchecked<SavedViewCreateInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const fields = readFields(tx, { shared: false, ...validateInput(SavedViewCreateInput, given) });
    const view = tx.create(SavedView, { ...fields, creatorId: tx.userId, createdAt: tx.now });
    await checkSharing(tx, view);
    tx.record('saved_view.created', view, { audience: [audienceOf(view)] });
    return view;
  });

/** A shared view is its maker's to change, and the project's managers'. */
async function editableView(tx: GuildTransaction, id: string): Promise<SavedView> {
  const [view] = isUuid(id) ? await tx.find(SavedView, { ...inSight(tx), id }) : [];
  if (!view) throw notFound('saved view');
  if (!view.ownerId)
    tx.require(view.creatorId === tx.userId ? 'VIEW_TASKS' : 'MANAGE_PROJECTS', view.projectId);
  return view;
}

export const updateView = (
  ctx: ContextOrTransaction,
  ref: RecordRef,
  given: Unchecked<SavedViewUpdateInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const view = await editableView(tx, ref.id);
    const changes = changesTo(view, readFields(tx, validateInput(SavedViewUpdateInput, given)));
    if (changes.ownerId && view.creatorId !== tx.userId)
      throw reservedTo('CREATOR', 'Only its creator takes a shared view back.');
    const { ownerId = view.ownerId, projectId = view.projectId } = changes;
    const [before, after] = [audienceOf(view), audienceOf({ ownerId, projectId })];
    if (before === after && changes.projectId === undefined)
      return tx.update('saved_view.updated', view, changes, { audience: [after] });

    if (before !== after) {
      await checkSharing(tx, { ownerId, projectId });
      // To those who lose sight of it, it is gone; they are not told what it has become.
      tx.record('saved_view.updated', view, { audience: [before] });
    }
    tx.record('saved_view.updated', Object.assign(view, changes), { audience: [after] });
    return view;
  });

export const deleteView = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const view = await editableView(tx, ref.id);
    return tx.remove('saved_view.deleted', view, { audience: [audienceOf(view)] });
  });
