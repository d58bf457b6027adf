import { createHmac, randomUUID } from 'node:crypto';
import { button, field, see } from './browser';

export const SLACK_SIGNING_SECRET = 'the-signing-secret-of-this-test';

export function chatSuite({ service, signedIn }) {
  test('the account page gives the command that links a chat account, and unlinks it', async () => {
    const guild = await service.guild({ id: 'TPAGES' });
    const page = await signedIn(guild.owner, '/account/chat');
    await button(page, 'Get a link code').click();

    const text = await field(page, 'Command').inputValue();
    const body = new URLSearchParams({
      team_id: guild.id,
      user_id: 'UOWNER',
      text,
      trigger_id: randomUUID(),
    });
    const timestamp = String(Math.floor(service.clock.time / 1000));
    const signature = createHmac('sha256', SLACK_SIGNING_SECRET)
      .update(`v0:${timestamp}:${body}`)
      .digest('hex');
    await service.anonymous.ok.post('/chatapp/command', body, {
      'x-slack-request-timestamp': timestamp,
      'x-slack-signature': `v0=${signature}`,
    });

    // Another tab goes to another workspace, and this one stays.
    await service.operator.ok.post('/guilds', { id: 'TOTHER', name: 'Other', owner_id: guild.owner.id });
    await page.evaluate(() => localStorage.setItem('guildhall.guild', 'TOTHER'));
    await page.reload();
    await see(page, 'Linked to UOWNER.');
    await button(page, 'Unlink').click();
    await button(page, 'Get a link code').waitFor();
  });
}
