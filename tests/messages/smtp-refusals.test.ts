import { once } from 'node:events';
import { SMTPServer } from 'smtp-server';
import { mailFailingSince } from '../../src/domain/messages/mail/deliver-mail';
import { HOUR } from '../../src/platform/clock';
import { newAddress } from '../calendar/support';
import { useService } from '../support/service';

const taken = [];
let logins = 0;
let replies = {};
const refusal = (reply) =>
  reply && Object.assign(new Error(reply.slice(4)), { responseCode: parseInt(reply) });

const smtp = new SMTPServer({
  disabledCommands: ['STARTTLS'],
  allowInsecureAuth: true,
  disableReverseLookup: true,
  onAuth: (_login, _session, done) => done(null, { user: ++logins }),
  onRcptTo: (_address, _session, done) => done(refusal(replies.RCPT)),
  onData(stream, { envelope }, done) {
    if (!replies.DATA) taken.push(envelope.rcptTo[0].address);
    stream.on('end', () => done(refusal(replies.DATA))).resume();
  },
});
const smtpUrl = () => `smtp://guildhall:hunter2@127.0.0.1:${smtp.server.address().port}`;

const service = useService(async () => {
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  return { env: { SMTP_URL: smtpUrl() } };
});
afterAll(() => smtp.close());

const isFailing = async () => Boolean(await mailFailingSince({ sql: service.services.db }));

async function invite() {
  const [{ owner, path }, email] = [await service.guild(), newAddress()];
  await owner.ok.post(`${path}/invitations`, { email });
  await service.settle();
  return email;
}

async function outcomeOf(command, reply) {
  replies = { [command]: reply };
  const email = await invite();
  const failing = await isFailing();
  replies = {};
  await service.travel(HOUR);
  return { failing, arrives: taken.includes(email) };
}

test.each([
  ['RCPT', '554 5.7.1 <a@example.test>: Recipient address rejected: Access denied'],
  ['RCPT', '504 5.5.2 <node>: need fully-qualified hostname'],
  ['RCPT', '550 5.1.0 <guildhall@localhost>: Sender address rejected'],
  ['RCPT', '550 relay not permitted'],
  ['RCPT', '454 4.7.1 Try later'],
  ['DATA', '550 5.4.5 Daily user sending limit exceeded'],
  ['DATA', '554 Message rejected: Email address is not verified'],
])('a mail refused at %s with "%s" waits, and mail shows as failing', async (command, reply) => {
  expect(await outcomeOf(command, reply)).toEqual({ failing: true, arrives: true });
});

test.each([
  ['RCPT', '550 5.1.1 <a@example.test>: User unknown in relay recipient table'],
  ['RCPT', '550 <sender@example.test>: No such user'],
  ['RCPT', '552 5.2.2 Mailbox full'],
  ['DATA', '552 5.3.4 Message too big'],
  ['DATA', '554 5.7.1 Rejected as spam'],
])('a mail refused at %s with "%s" is dropped, and is no outage', async (command, reply) => {
  expect(await outcomeOf(command, reply)).toEqual({ failing: false, arrives: false });
});

test('the start warns of a password that may go in clear, and its remedy keeps the password back', async () => {
  const warnings = () => service.logs.filter(({ msg }) => msg.includes('?requireTLS=true'));
  expect(warnings()).toMatchObject([{ level: 'warn' }]);

  await service.restart({ env: { SMTP_URL: `${smtpUrl()}?requireTLS=true` } });
  logins = 0;
  await invite();
  expect([logins, await isFailing(), warnings().length]).toEqual([0, true, 1]);
  expect(JSON.stringify(service.logs)).not.toContain('hunter2');
});
