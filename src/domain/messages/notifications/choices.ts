import type { Row } from '../../../../entities/columns';
import {
  NOTIFICATION_KINDS,
  NotificationChoice,
  type NotificationKind,
} from '../../../../entities/notification';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { NotificationSettingsInput, type NotificationSettingsType } from '../../../../schema/notification';
import type { Reader } from '../../kernel/reader';
import type { GuildRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';

const allBut = (kinds: NotificationKind[] = []) => NOTIFICATION_KINDS.filter((kind) => !kinds.includes(kind));

/** The kinds that the reader's member has sent by each channel. */
export async function channelsOf({ sql, guildId, userId }: Reader): Promise<NotificationSettingsType> {
  const query = sql.em.createQueryBuilder(NotificationChoice).where({ guildId, userId });
  const [choice] = await query.execute<Row<NotificationChoice>[]>();
  return { chat: allBut(choice?.notByChat), mail: allBut(choice?.notByMail) };
}

export const chooseChannels = (
  ctx: ContextOrTransaction,
  ref: GuildRef,
  given: Unchecked<NotificationSettingsInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const { guildId, userId } = tx;
    const before = await channelsOf(tx);
    const { chat = before.chat, mail = before.mail } = validateInput(NotificationSettingsInput, given);
    await tx.em.upsert(NotificationChoice, {
      guildId,
      userId,
      notByChat: allBut(chat),
      notByMail: allBut(mail),
    });
    return channelsOf(tx);
  });
