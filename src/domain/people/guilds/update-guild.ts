import type { Row } from '../../../../entities/columns';
import type { Guild } from '../../../../entities/guild';
import { Member } from '../../../../entities/member';
import { GuildUpdateInput } from '../../../../schema/guild';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { invalid, reservedTo } from '../../../platform/errors';
import { checkWebhookUrl } from '../../integrations/webhooks/check-webhook-url';
import { recordAccessChange } from '../../kernel/access-change';
import { apply, changesTo } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { requireMembers } from '../../kernel/member-references';
import type { Reader } from '../../kernel/reader';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { forgetDays } from '../../work/insights/facts.sql';
import { rezoneDeadlines } from '../../work/tasks/schedule';
import { ownersSeat } from '../members/set-member';

export const secretSetting = (
  reader: Reader,
  guild: Row<Guild>,
  field: 'loggingWebhookUrl' | 'codeHostKey',
) => (reader.access.can('MANAGE_SETTINGS') ? guild[field] : null);

async function handOver(tx: GuildTransaction, ownerId: string): Promise<void> {
  if (tx.userId !== tx.guild.ownerId) throw reservedTo('OWNER', 'Only the owner hands a guild over.');
  await requireMembers(tx, [ownerId], 'ownerId');
  const owner = await tx.get(Member, ownerId);
  if (owner.seat === 'NONE' && tx.services.plans.seats_assigned_by === 'operator') {
    // The seat goes with the guild, or passing it round would give everyone a paid one.
    const former = await tx.get(Member, tx.userId);
    tx.update('member.updated', owner, { seat: former.seat });
    tx.update('member.updated', former, { seat: 'NONE' });
  }
  tx.update('member.updated', owner, { seat: ownersSeat(owner.seat) });
  recordAccessChange(tx, [tx.userId, ownerId]);
}

export const updateGuild = (ctx: ContextOrTransaction, guildId: string, given: Unchecked<GuildUpdateInput>) =>
  inGuild(ctx, guildId, async (tx) => {
    const input = validateInput(GuildUpdateInput, given);
    // Otherwise a guess at a secret would be told apart by whether it counts as a change.
    if (input.loggingWebhookUrl !== undefined || input.codeHostKey !== undefined)
      tx.require('MANAGE_SETTINGS');
    const guild = await tx.guildEntity();
    const changes = changesTo(guild, input);
    if (Object.keys(changes).length === 0) return guild;

    tx.require('MANAGE_SETTINGS');
    if ('codeHostKey' in changes) throw invalid('codeHostKey', 'cannot be set; it can only be made anew');
    if (changes.ownerId !== undefined) await handOver(tx, changes.ownerId);
    if (changes.loggingWebhookUrl) checkWebhookUrl(tx, changes.loggingWebhookUrl, [null]);
    if (changes.timezone) {
      await rezoneDeadlines(tx, changes.timezone);
      await forgetDays(tx.sql, guildId);
    }
    tx.record('guild.updated', guild, { fields: apply(guild, changes) });
    return guild;
  });
