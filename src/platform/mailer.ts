import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createTransport } from 'nodemailer';
import { DAY, SECOND } from './clock';
import { newId } from './ids';
import type { Log } from './log';
import type { Settings } from './settings';

/** Mail is plain text, so users' words can never be markup. */
export interface Mail {
  to: string;
  subject: string;
  text: string;
  icalEvent?: { method: 'REQUEST' | 'CANCEL'; content: string };
}

export interface Mailer {
  send(mail: Mail): Promise<void>;
}

const compose = (mail: Mail, from: string) => ({
  ...mail,
  from,
  // As an object, the recipient is never parsed as a list of addresses.
  to: { name: '', address: mail.to },
  subject: mail.subject.replace(/\s+/g, ' '),
});

/** Whether STARTTLS is on offer is the server's word, or that of anyone on the way to it. */
function mayExposePassword(url: string): boolean {
  const { protocol, password, searchParams } = new URL(url);
  const insistsOnTls = ['requireTLS', 'secure'].some((option) => searchParams.get(option) === 'true');
  return protocol === 'smtp:' && password !== '' && !insistsOnTls;
}

function smtpMailer(url: string, from: string, log: Log): Mailer {
  if (mayExposePassword(url))
    log.warn(
      'The password of SMTP_URL is sent in clear whenever the server offers no STARTTLS. Add ?requireTLS=true to it, or use smtps://.',
    );
  const timeouts = {
    connectionTimeout: 10 * SECOND,
    greetingTimeout: 10 * SECOND,
    socketTimeout: 30 * SECOND,
  };
  const transport = createTransport({ url, ...timeouts });
  return {
    async send(mail) {
      await transport.sendMail(compose(mail, from));
    },
  };
}

interface MimePart {
  childNodes: MimePart[];
  getHeader(name: string): unknown;
  getTransferEncoding(): string;
}

/** The outbox is read with `cat`, and quoted-printable would break its links. The library has no option for this. */
function leaveTextUnencoded(part: MimePart): void {
  if (String(part.getHeader('Content-Type')).startsWith('text/plain'))
    part.getTransferEncoding = () => '8bit';
  part.childNodes.forEach(leaveTextUnencoded);
}

const OUTBOX_KEEPS_MS = 30 * DAY;

/** Not a sweep, since each node has an outbox of its own. The times are the file system's. */
async function dropOldMail(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if (!/^[\da-f-]{36}\.(eml|part)$/.test(name)) continue;
    const file = path.join(folder, name);
    const found = await stat(file).catch(() => undefined);
    if (found && found.mtimeMs < Date.now() - OUTBOX_KEEPS_MS) await rm(file, { force: true });
  }
}

function outboxMailer(folder: string, from: string): Mailer {
  let tidiedAt = 0;
  const transport = createTransport({ streamTransport: true, buffer: true, newline: 'windows' });
  transport.use('stream', ({ message }, done) => {
    leaveTextUnencoded(message as unknown as MimePart);
    done();
  });
  return {
    async send(mail) {
      const { message } = await transport.sendMail(compose(mail, from));
      const file = path.join(folder, newId());
      await mkdir(folder, { recursive: true, mode: 0o700 });
      if (Date.now() - tidiedAt > DAY) {
        tidiedAt = Date.now();
        await dropOldMail(folder);
      }
      await writeFile(`${file}.part`, message);
      await rename(`${file}.part`, `${file}.eml`);
    },
  };
}

export const createMailer = ({ SMTP_URL, MAIL_FROM, DATA_DIR }: Settings, log: Log): Mailer =>
  SMTP_URL ? smtpMailer(SMTP_URL, MAIL_FROM, log) : outboxMailer(path.join(DATA_DIR, 'outbox'), MAIL_FROM);
