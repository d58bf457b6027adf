import { Member, type Seat } from '../../../../entities/member';
import { Role } from '../../../../entities/role';
import { Team } from '../../../../entities/team';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { MemberInput } from '../../../../schema/member';
import { AppError, invalid, notFound, reservedTo } from '../../../platform/errors';
import { isPlatformId } from '../../../platform/ids';
import type { Plans } from '../../../platform/plans';
import { recordAccessChange } from '../../kernel/access-change';
import { actsAsOperator } from '../../kernel/context';
import { changesTo, type Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { editList, without } from '../../kernel/id-lists';
import type { RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuildOrAsOperator } from '../../kernel/write';
import { requireAllOf } from '../permissions/handing-out';
import { accountNames } from './read-members';

export const defaultSeat = (plans: Plans) => plans.default_seat.toUpperCase() as Seat;

/** The owner always has a paid seat. */
export const ownersSeat = (seat: Seat): Seat => (seat === 'NONE' ? 'STARTER' : seat);

export function addMember(tx: GuildTransaction, userId: string): Member {
  const member = tx.create(Member, { id: userId, seat: defaultSeat(tx.services.plans), createdAt: tx.now });
  tx.record('member.created', member);
  return member;
}

async function checkGroups(
  tx: GuildTransaction,
  member: Member,
  { roleIds, teamIds }: Patch<Member>,
): Promise<void> {
  for (const [kind, entity, field, next] of [
    ['ROLE', Role, 'roleIds', roleIds],
    ['TEAM', Team, 'teamIds', teamIds],
  ] as const) {
    if (!next) continue;
    tx.require('MANAGE_MEMBERS');
    const added = without(next, member[field]);
    await tx.references(entity, added, field);
    for (const id of added) requireAllOf(tx, kind, id, member.id === tx.actorId ? 'joining' : 'giving');
    for (const id of without(member[field], next)) requireAllOf(tx, kind, id, 'taking');
  }
}

function checkSeat(tx: GuildTransaction, member: Member, seat: Seat): void {
  if (tx.services.plans.seats_assigned_by === 'operator' && !actsAsOperator(tx.ctx)) {
    throw reservedTo('OPERATOR', 'Only an operator assigns seats here.');
  }
  tx.require('MANAGE_MEMBERS');
  if (member.id === tx.guild.ownerId && seat === 'NONE')
    throw invalid('seat', 'must be a paid one for the owner');
}

async function provision(tx: GuildTransaction, userId: string, wanted: MemberInput): Promise<Member> {
  const { name, roleIds, teamIds, ...input } = wanted;
  if (!isPlatformId(userId)) throw notFound('user');
  const [known] = await tx.find(Member, { id: userId });
  if (!known && !actsAsOperator(tx.ctx))
    throw new AppError(
      'NOT_FOUND',
      'There is no such member here. Invite them, or ask an operator to add them.',
    );
  const [account] = await accountNames(tx, [userId]);
  if (!account) throw notFound('user');
  const member = known ?? addMember(tx, userId);

  const changes = changesTo(member, {
    ...input,
    nickname: name === account.name ? null : name,
    roleIds: editList('roleIds', member.roleIds, { set: roleIds, remove: [tx.guildId] }),
    teamIds: editList('teamIds', member.teamIds, { set: teamIds }),
  });
  const isSelf = userId === tx.actorId;
  if (known && !isSelf && ['bookable', 'timezone', 'language'].some((field) => field in changes)) {
    throw reservedTo('SELF', "A member's zone, language and being bookable are their own to set.");
  }
  if (!isSelf && 'nickname' in changes) tx.require('MANAGE_MEMBERS');
  if (changes.seat) checkSeat(tx, member, changes.seat);
  await checkGroups(tx, member, changes);

  if (!known) return Object.assign(member, changes);
  tx.update('member.updated', member, changes);
  if (changes.roleIds ?? changes.teamIds) recordAccessChange(tx, [userId]);
  return member;
}

/** Changes a member. An operator can do so in any guild, and can also add a user this way. */
export const setMember = (ctx: ContextOrTransaction, ref: RecordRef, given: Unchecked<MemberInput>) =>
  inGuildOrAsOperator(ctx, ref.guildId, (tx) => provision(tx, ref.id, validateInput(MemberInput, given)));
