import { randomBytes } from 'node:crypto';
import { Booking } from '../../../../entities/booking';
import { BookingLink } from '../../../../entities/booking-link';
import type { Row } from '../../../../entities/columns';
import { BookingLinkCreateInput, BookingLinkUpdateInput } from '../../../../schema/booking-link';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { AppError, notFound, unknownReference } from '../../../platform/errors';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { without } from '../../kernel/id-lists';
import type { Reader } from '../../kernel/reader';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { membersByIds } from '../../people/members/read-members';
import { stepMinutesOf } from './availability';
import { findLinkByKey } from './booking.sql';

const MAX_LINKS = 200;

/** It is public, but cannot be guessed. */
const newKey = () => randomBytes(15).toString('base64url');

export const pageUrlOf = (baseUrl: string, { calendarKey }: Pick<BookingLink, 'calendarKey'>) =>
  `${baseUrl}/book/${calendarKey}`;

export const listLinks = (reader: Reader) => reader.all(BookingLink);

export const linksByIds = (reader: Reader, ids: string[]) => reader.byIds(BookingLink, ids);

export async function linkByKey(ctx: Context, calendarKey: string): Promise<Row<BookingLink>> {
  const [link] = await findLinkByKey(ctx.services.db, calendarKey);
  if (!link) throw notFound('booking link');
  return link;
}

/** The link as it is under the guild's lock: it may have been deleted, or given a new key, since it was found. */
export const linkIn = (tx: GuildTransaction, { id, calendarKey }: Row<BookingLink>) =>
  tx.get(BookingLink, id, undefined, { calendarKey });

/** The values to store. A field that is cleared goes back to its default. */
async function settingsFrom(tx: GuildTransaction, input: BookingLinkUpdateInput, hostIds: string[] = []) {
  const added = without(input.hostUserIds ?? [], [...hostIds, tx.userId]);
  const bookable = (await membersByIds(tx, added)).filter((member) => member.bookable);
  if (bookable.length < added.length)
    throw unknownReference('hostUserIds', 'members of this guild who have made themselves bookable');

  const defaults = Object.assign(new BookingLink(), { timezone: tx.member.timezone ?? tx.guild.timezone });
  const values = Object.entries(input).map(([field, value]: [string, unknown]) => [
    field,
    value === null ? defaults[field as keyof BookingLink] : value,
  ]);
  return {
    ...(Object.fromEntries(values) as Partial<BookingLink>),
    hostUserIds: input.hostUserIds?.length === 0 ? [tx.userId] : input.hostUserIds,
  };
}

export const createLink = (
  ctx: ContextOrTransaction,
  ref: GuildRef,
  given: Unchecked<BookingLinkCreateInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    tx.require('MANAGE_BOOKING_LINKS');
    const { timezone = null, hostUserIds = [], ...input } = validateInput(BookingLinkCreateInput, given);
    if ((await tx.countAll(BookingLink, { ownerId: tx.userId })) >= MAX_LINKS)
      throw new AppError('QUOTA_EXCEEDED', `A member can have ${MAX_LINKS} booking links. Delete one first.`);
    const settings = await settingsFrom(tx, { ...input, timezone, hostUserIds });
    const link = tx.create(BookingLink, { ...settings, ownerId: tx.userId, calendarKey: newKey() });
    tx.record('booking_link.created', link);
    return link;
  });

const withLink = <T>(
  ctx: ContextOrTransaction,
  ref: RecordRef,
  work: (tx: GuildTransaction, link: BookingLink) => T | Promise<T>,
) =>
  inGuild(ctx, ref.guildId, async (tx) =>
    work(tx, await tx.get(BookingLink, ref.id, 'MANAGE_BOOKING_LINKS')),
  );

export const updateLink = (ctx: Context, ref: RecordRef, given: Unchecked<BookingLinkUpdateInput>) =>
  withLink(ctx, ref, async (tx, link) => {
    const input = validateInput(BookingLinkUpdateInput, given);
    // A step that follows the duration is read as a number, and must go on following when it is sent back.
    if (input.slotStepMinutes === stepMinutesOf(link)) delete input.slotStepMinutes;
    return tx.update('booking_link.updated', link, await settingsFrom(tx, input, link.hostUserIds));
  });

export const regenerateLink = (ctx: Context, ref: RecordRef) =>
  withLink(ctx, ref, (tx, link) => tx.update('booking_link.updated', link, { calendarKey: newKey() }));

/** Its bookings outlive it. Its owner needs no permission, or one who lost it would stay bookable. */
export const deleteLink = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const link = await tx.get(BookingLink, ref.id);
    await tx.em.nativeUpdate(Booking, { guildId: tx.guildId, linkId: link.id }, { linkId: null });
    return tx.remove('booking_link.deleted', link);
  });
