import { isDeepStrictEqual } from 'node:util';
import { Coworker } from '../../../../entities/coworker';
import { CoworkerCreateInput, CoworkerUpdateInput } from '../../../../schema/coworker';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { AppError, taken, unknownReference } from '../../../platform/errors';
import { changesTo, type Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { without } from '../../kernel/id-lists';
import { keepNameOf } from '../../kernel/member-references';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { membersByIds } from '../../people/members/read-members';
import { folded } from '../../text/plain-text';
import { dropAssignedUsers } from '../../work/tasks/task-references.sql';
import { listCoworkers, projectsInSight } from './read-coworkers';

const MAX_COWORKERS = 50;

/** Whoever sets a scope must see all that it covers. */
function readScope(tx: GuildTransaction, projectIds: string[]): string[] {
  if (projectIds.length === 0) tx.require('VIEW_TASKS');
  return [...new Set(projectIds.map((projectId) => tx.projectReference(projectId, 'projectIds').id))];
}

/** Projects that the caller cannot see stay in the scope. */
function editScope(tx: GuildTransaction, coworker: Coworker, projectIds: string[]): string[] | undefined {
  const seen = projectsInSight(tx, coworker);
  if (isDeepStrictEqual(projectIds, seen)) return undefined;
  const hidden = without(coworker.projectIds, seen);
  return projectIds.length === 0 && hidden.length > 0 ? hidden : [...readScope(tx, projectIds), ...hidden];
}

async function check(tx: GuildTransaction, { name, sponsorSeatId }: Patch<Coworker>, ownId?: string) {
  const others = name ? (await listCoworkers(tx)).filter(({ id }) => id !== ownId) : [];
  if (name && others.some((other) => folded(other.name) === folded(name)))
    throw taken('name', 'coworker, ignoring letter case');
  if (sponsorSeatId && (await membersByIds(tx, [sponsorSeatId]))[0]?.seat !== 'PRO')
    throw unknownReference('sponsorSeatId', 'a member of this guild who has a pro seat');
}

export const createCoworker = (
  ctx: ContextOrTransaction,
  ref: GuildRef,
  given: Unchecked<CoworkerCreateInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    tx.require('MANAGE_SETTINGS');
    const input = validateInput(CoworkerCreateInput, given);
    const projectIds = readScope(tx, input.projectIds ?? []);
    await check(tx, input);
    if ((await tx.countAll(Coworker)) >= MAX_COWORKERS)
      throw new AppError('QUOTA_EXCEEDED', `A guild can have ${MAX_COWORKERS} coworkers. Delete one first.`);
    const coworker = tx.create(Coworker, { ...input, projectIds, createdAt: tx.now });
    tx.record('coworker.created', coworker);
    return coworker;
  });

export const updateCoworker = (
  ctx: ContextOrTransaction,
  ref: RecordRef,
  given: Unchecked<CoworkerUpdateInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const coworker = await tx.get(Coworker, ref.id, 'MANAGE_SETTINGS');
    const { projectIds: named, ...input } = validateInput(CoworkerUpdateInput, given);
    const changes = changesTo(coworker, input);
    await check(tx, changes, coworker.id);
    const projectIds = named && editScope(tx, coworker, named);
    // One that was switched off with its last project would now work in all.
    if (changes.enabled && (projectIds ?? coworker.projectIds).length === 0) tx.require('VIEW_TASKS');
    return tx.update('coworker.updated', coworker, { ...changes, projectIds });
  });

/** Its comments stay. */
export const deleteCoworker = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const coworker = await tx.get(Coworker, ref.id, 'MANAGE_SETTINGS');
    await dropAssignedUsers(tx.sql, tx.guildId, [coworker.id]);
    await keepNameOf(tx, coworker.id);
    return tx.remove('coworker.deleted', coworker);
  });

/** For a member who leaves. */
export async function dropSponsor(tx: GuildTransaction, userId: string): Promise<void> {
  for (const coworker of await tx.find(Coworker, { sponsorSeatId: userId }))
    tx.update('coworker.updated', coworker, { sponsorSeatId: null });
}

/** For a project that is deleted. A coworker left with none is switched off, since no projects would mean all. */
export async function dropFromScopes(tx: GuildTransaction, projectId: string): Promise<void> {
  for (const coworker of await tx.find(Coworker, { projectIds: { $contains: [projectId] } })) {
    const projectIds = without(coworker.projectIds, [projectId]);
    tx.update('coworker.updated', coworker, {
      projectIds,
      enabled: coworker.enabled && projectIds.length > 0,
    });
  }
}
