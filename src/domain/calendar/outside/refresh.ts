import { OutsideCalendar, OutsideCopy } from '../../../../entities/outside-calendar';
import { User } from '../../../../entities/user';
import { DAY, later } from '../../../platform/clock';
import { bookingSettingsUrl } from '../../../platform/page-urls';
import { ignoreGone } from '../../kernel/gone';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { readAsSystem, systemContext } from '../../kernel/read';
import type { RecordRef } from '../../kernel/refs';
import type { Services } from '../../kernel/services';
import { inGuildAsSystem } from '../../kernel/write';
import { sendMail } from '../../messages/mail/mail.jobs';
import { findSource } from './outside.sql';
import { readFeed } from './read-feed';
import { FeedProblem } from './timetable';

async function mailOwner(tx: GuildTransaction, { ownerId, name, host, problem }: OutsideCalendar) {
  const { email, disabled } = await tx.em.findOneOrFail(User, ownerId);
  if (!email || disabled) return;
  const page = bookingSettingsUrl(tx.services.urls, tx.guildId);
  await sendMail.enqueue(tx, {
    guildId: tx.guildId,
    to: email,
    subject: `Your calendar "${name}" could not be read`,
    text: [
      `${tx.guild.name} could not read your calendar "${name}" at ${host}. ${problem}`,
      'Its last copy still blocks your slots, but guests can book over anything that you have added since.',
      `It is tried again every 15 minutes. If its address has changed, remove it and add the new one:\n${page}`,
    ].join('\n\n'),
  });
}

/** The owner is mailed when a calendar begins to fail, and not twice in a day for one that comes and goes. */
async function noteProblem(tx: GuildTransaction, calendar: OutsideCalendar, { message }: FeedProblem) {
  const isNews = !calendar.problem && (calendar.mailedAt ?? '') <= later(tx.now, -DAY);
  tx.update('outside_calendar.updated', calendar, { problem: `The calendar ${message}.` });
  if (!isNews) return;
  calendar.mailedAt = tx.now;
  await mailOwner(tx, calendar);
}

async function readAgain(services: Services, { guildId, id }: RecordRef): Promise<void> {
  const ctx = systemContext(services);
  const began = ctx.now;
  const reader = await readAsSystem(ctx, guildId);
  const [source] = await findSource(reader.sql, guildId, id);
  if (!source) return;
  const ownersZone = source.timezone ?? reader.guild.timezone;
  const outcome = await readFeed(reader, { ...source, ownersZone }).catch((error: unknown) => {
    if (error instanceof FeedProblem) return error;
    throw error;
  });

  await inGuildAsSystem(ctx, guildId, async (tx) => {
    const calendar = await tx.get(OutsideCalendar, id);
    // Another node has stored a later reading.
    if (calendar.triedAt > began) return;
    // The times of readings are set past the log, which would otherwise get an entry every 15 minutes.
    calendar.triedAt = began;
    if (outcome instanceof FeedProblem) return noteProblem(tx, calendar, outcome);
    calendar.readAt = began;
    tx.update('outside_calendar.updated', calendar, { problem: null, timesHash: outcome?.timesHash });
    if (outcome) await tx.em.nativeUpdate(OutsideCopy, { guildId, calendarId: id }, outcome.copy);
  });
}

const underWay = new Map<string, Promise<void>>();

/** Reads a calendar again, or joins the reading that is under way. One that fails keeps its last copy. */
export function refreshCalendar(services: Services, ref: RecordRef): Promise<void> {
  const reading =
    underWay.get(ref.id) ??
    readAgain(services, ref)
      .catch(ignoreGone)
      .finally(() => underWay.delete(ref.id));
  underWay.set(ref.id, reading);
  return reading;
}
