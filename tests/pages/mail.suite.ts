import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { newAddress } from '../calendar/support';
import { isLive } from './board-page';
import { button, eventually, field, see } from './browser';

const REFUSALS = {
  unknown: [550, '5.1.1 No such user'],
  relayed: [554, '5.7.1 Relay access denied'],
};

export function mailSuite({ service, visitor, signedIn }) {
  const mails = [];
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    onRcptTo({ address }, _session, done) {
      const [responseCode, text] = REFUSALS[address.split('@')[0]] ?? [];
      done(text && Object.assign(new Error(text), { responseCode }));
    },
    onData: (stream, _session, done) => simpleParser(stream).then((mail) => done(void mails.push(mail))),
  });

  let env;
  beforeAll(async () => {
    await once(smtp.listen(0, '127.0.0.1'), 'listening');
    ({ env } = service.options);
    await service.restart({ env: { ...env, SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}` } });
  });
  afterAll(async () => {
    await service.restart({ env });
    smtp.close();
  });

  test('whoever invites is told what became of the mail, beside the link', async () => {
    const page = await signedIn((await service.guild()).owner, '/account/members');
    for (const [email, news] of [
      ['relayed@example.com', 'The mail server has not taken the mail'],
      ['unknown@example.com', 'The mail server refused the mail'],
      ['known@example.com', 'The mail to known@example.com was sent.'],
    ]) {
      await button(page, 'Invite').click();
      await field(page, 'Email').fill(email);
      await button(page, 'Create invitation').click();
      await see(page, news);
      expect(await field(page, 'Invitation link').inputValue()).toContain('/invite/');
      await button(page, 'Done').click();
    }
    await see(page.getByRole('listitem').filter({ hasText: 'unknown@' }), 'its mail was refused');
  });

  test('a forgotten password leads by a link, which can be sent again, to a new one', async () => {
    const email = newAddress();
    await (await service.guild()).member({ email, password: 'the forgotten password' });
    const page = await visitor();
    await page.goto('/sign-in');
    await field(page, 'Email').fill(email);
    await button(page, 'Forgot your password?').click();
    await button(page, 'Send the link').click();
    await see(page, 'a link is on its way');
    await button(page, 'Send it again').click();
    const links = () =>
      mails
        .filter(({ to }) => to.text === email)
        .flatMap(({ text }) => text.match(/http\S+\/sign-in\/\S+/) ?? []);
    await eventually(() => links().length, 2);

    await page.goto(links()[1]);
    await button(page, 'Sign in').click();
    await see(page, 'Choose a new password');
    await page.waitForURL(/step=password/);
    await page.reload();
    const password = 'the new password';
    await field(page, 'New password').fill(password);
    await button(page, 'Set password').click();
    await isLive(page);
    await service.anonymous
      .with({ headers: { origin: service.url } })
      .ok.post('/session', { email, password });
  });
}
