import { BookingLink } from '../../../entities/booking-link';
import { CalendarEvent } from '../../../entities/calendar-event';
import { Credential } from '../../../entities/credential';
import { Member } from '../../../entities/member';
import { Project } from '../../../entities/project';
import { invalid } from '../../platform/errors';
import { forgetChildren } from '../changes/forget.jobs';
import { dropSponsor } from '../integrations/coworkers/write-coworkers';
import { recordAccessChange } from '../kernel/access-change';
import type { GuildTransaction } from '../kernel/guild-transaction';
import { keepNameOf } from '../kernel/member-references';
import type { RecordRef } from '../kernel/refs';
import { type ContextOrTransaction, inGuildOrAsOperator } from '../kernel/write';
import { dropGrantsTo } from '../people/permissions/grants';
import { requireAllOf } from '../people/permissions/handing-out';
import { dropAssignedUsers, dropWatchers } from '../work/tasks/task-references.sql';
import { leaveCalendar } from './leave-calendar';

function requireOutranking(tx: GuildTransaction, member: Member): void {
  tx.require('MANAGE_MEMBERS');
  requireAllOf(tx, 'USER', member.id, 'taking');
  for (const roleId of [tx.guildId, ...member.roleIds]) requireAllOf(tx, 'ROLE', roleId, 'taking');
  for (const teamId of member.teamIds) requireAllOf(tx, 'TEAM', teamId, 'taking');
}

/** Rows that reference the member by foreign key go with it; this clears the ids that other records hold. */
async function remove(tx: GuildTransaction, userId: string): Promise<string> {
  const member = await tx.get(Member, userId);
  if (userId !== tx.actorId) requireOutranking(tx, member);
  // Read once, since after each project's change the directory would be built anew.
  const { ownerId } = tx.guild;
  if (userId === ownerId) throw invalid('userId', 'names the owner, who must hand the guild over first');

  for (const project of await tx.find(Project, {
    $or: [{ creatorId: userId }, { managerId: userId }],
    purging: false,
  })) {
    tx.update('project.updated', project, {
      creatorId: project.creatorId === userId ? ownerId : undefined,
      managerId: project.managerId === userId ? null : undefined,
      // Or it would go on telling the former member what happens there.
      loggingWebhookUrl: project.isPersonal && project.creatorId === userId ? null : undefined,
    });
  }
  await dropGrantsTo(tx, 'USER', userId);
  await dropAssignedUsers(tx.sql, tx.guildId, [userId]);
  await dropWatchers(tx.sql, tx.guildId, [userId]);
  await leaveCalendar(tx, userId);
  await forgetChildren(tx, CalendarEvent, { creatorId: userId });
  await forgetChildren(tx, BookingLink, { ownerId: userId });
  await dropSponsor(tx, userId);
  await keepNameOf(tx, userId);
  tx.remove('member.deleted', member);
  // Their personal projects pass to the owner.
  recordAccessChange(tx, [userId, ownerId]);
  // Last, since a key that is being made holds the member's row, and deleting that has waited for it.
  await tx.em.nativeDelete(Credential, { userId, guildId: tx.guildId });
  return userId;
}

/** Anyone but the owner may leave. */
export const removeMember = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuildOrAsOperator(ctx, ref.guildId, (tx) => remove(tx, ref.id));
