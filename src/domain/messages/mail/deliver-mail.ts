import type { Instant, Row } from '../../../../entities/columns';
import { MailOutage } from '../../../../entities/mail-outage';
import type { Mail } from '../../../platform/mailer';
import { isRefusalOfMail } from '../../../platform/smtp-refusal';
import type { Context } from '../../kernel/context';
import type { Reader } from '../../kernel/reader';
import type { Services } from '../../kernel/services';

/** Hands a mail over now, from a job, and says whether it was taken. Throws if that is worth trying again. */
export async function deliverMail(ctx: Context, mail: Mail): Promise<boolean> {
  const { db, mailer, log } = ctx.services;
  try {
    await mailer.send(mail);
  } catch (err) {
    if (isRefusalOfMail(err, 'for good')) {
      log.warn({ err }, 'the mail server refused a mail');
      return false;
    }
    // One full mailbox is no outage.
    if (!isRefusalOfMail(err, 'for now'))
      await db.em
        .createQueryBuilder(MailOutage)
        .insert({ id: 1, since: ctx.now })
        .onConflict('id')
        .ignore()
        .execute();
    throw err;
  }
  // The mail is out, so nothing from here on may cause it to be sent again.
  await db.em
    .nativeDelete(MailOutage, { id: 1 })
    .catch((err: unknown) => log.warn({ err }, 'could not note that mail works'));
  return true;
}

/** Without a mail server, mail is only written to the outbox. */
export const sendsMail = ({ settings }: Services) => Boolean(settings.SMTP_URL);

/** Since when no mail could be handed over, if that is so. */
export async function mailFailingSince({ sql }: Pick<Reader, 'sql'>): Promise<Instant | undefined> {
  const [outage] = await sql.em.createQueryBuilder(MailOutage).execute<Row<MailOutage>[]>();
  return outage?.since;
}
