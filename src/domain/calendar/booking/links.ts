import { randomBytes } from 'node:crypto';
import { BookingLink, type DateOverride } from '../../../../entities/booking-link';
import type { Row } from '../../../../entities/columns';
import {
  BookingLinkCreateInput,
  BookingLinkUpdateInput,
  type DateOverrideInput,
} from '../../../../schema/booking-link';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { AppError, invalid, notFound, unknownReference } from '../../../platform/errors';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { without } from '../../kernel/id-lists';
import type { Reader } from '../../kernel/reader';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { membersByIds } from '../../people/members/read-members';
import { isPlainDate, readDateOrInstant } from '../../text/parse-times';
import { stepMinutesOf } from './availability';
import { findLinkByKey } from './booking.sql';
import { questionsFrom } from './questions';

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

function overridesFrom(given: DateOverrideInput[]): DateOverride[] {
  const dates = new Set<string>();
  const overrides = given.map(({ date: text, hours = [] }, index) => {
    const field = `dateOverrides.${index}.date`;
    const date = readDateOrInstant(field, text, 'UTC');
    if (!isPlainDate(date)) throw invalid(field, 'must be a date without a time');
    if (dates.has(date)) throw invalid(field, 'is listed twice');
    dates.add(date);
    return { date, hours };
  });
  return overrides.sort((a, b) => a.date.localeCompare(b.date));
}

/** The values to store, in a new link or in `present`. A field that is cleared goes back to its default. */
export async function settingsFrom(
  reader: Reader,
  input: BookingLinkUpdateInput,
  present?: Row<BookingLink>,
) {
  const { userId, member, guild } = reader;
  const added = without(input.hostUserIds ?? [], [...(present?.hostUserIds ?? []), userId]);
  const bookable = (await membersByIds(reader, added)).filter((host) => host.bookable);
  if (bookable.length < added.length)
    throw unknownReference('hostUserIds', 'members of this guild who have made themselves bookable');

  const defaults = Object.assign(new BookingLink(), { timezone: member.timezone ?? guild.timezone });
  const values = Object.entries(input).map(([field, value]: [string, unknown]) => [
    field,
    value === null ? defaults[field as keyof BookingLink] : value,
  ]);
  return {
    ...(Object.fromEntries(values) as Partial<BookingLink>),
    ...(input.dateOverrides && { dateOverrides: overridesFrom(input.dateOverrides) }),
    ...(input.questions && { questions: questionsFrom(input.questions, present?.questions ?? []) }),
    hostUserIds: input.hostUserIds?.length === 0 ? [userId] : input.hostUserIds,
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
    return tx.update('booking_link.updated', link, await settingsFrom(tx, input, link));
  });

export const regenerateLink = (ctx: Context, ref: RecordRef) =>
  withLink(ctx, ref, (tx, link) => tx.update('booking_link.updated', link, { calendarKey: newKey() }));
