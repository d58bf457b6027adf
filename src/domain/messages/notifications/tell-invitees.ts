import { datesOf } from '../../calendar/events/occurrences';
import type { Target } from '../../calendar/events/target';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { Notifier } from './notifier';
import { sendNotification } from './send-notification.jobs';

/**
 * Tells of a move, a cancellation or a withdrawn invitation, unless it is all in the past. It is done in the command, as the log does not say
 * which occurrence was meant, and keeps nothing of an event that is gone.
 */
export async function tellInvitees(
  tx: GuildTransaction,
  kind: 'MOVED' | 'CANCELLED' | 'UNINVITED',
  { scope, shown }: Target,
) {
  if (shown.inviteeIds.length === 0 || (scope === 'THIS' ? shown.end : shown.lastEnd) <= tx.now) return;
  const start = shown.allDay ? datesOf(shown).startDate : shown.start;
  const batch = `command ${tx.head.counter + 1}`;
  const notifier = new Notifier(tx);
  await notifier.tell(await notifier.membersAmong(shown.inviteeIds), {
    kind,
    key: `${kind} ${shown.id} ${batch}`,
    batch,
    at: tx.now,
    actorId: tx.actorId,
    eventId: shown.id,
    particulars: { occurrence: { start, scope, ...(kind !== 'MOVED' && { title: shown.title }) } },
  });
  await notifier.finish(sendNotification);
}
