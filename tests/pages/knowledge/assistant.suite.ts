import { completion, promptOf } from '../../integrations/stand-ins';
import { button, enter, field, see } from '../browser';
import { expectSound, MARKUP, newDocument, PHONE } from './support';

export function assistantSuite({ service, model, signedIn }) {
  async function seatedIn(guild, seat = 'starter') {
    const member = await guild.member();
    await guild.owner.ok.put(`${guild.path}/members/${member.id}`, { seat });
    return member;
  }

  test('it answers with links to its sources, follows up, and counts the allowance down', async () => {
    const guild = await service.guild();
    await newDocument(guild, { title: `Databases ${MARKUP}`, content: 'We chose PostgreSQL.' });
    const member = await seatedIn(guild);
    model.answer = () => completion(`PostgreSQL [1], not [9]. ${MARKUP}`);
    const page = await signedIn(member, `/g/${guild.id}/assistant`, PHONE);
    await see(page, '50,000 of 50,000 tokens left');
    await enter(field(page, 'Your question'), 'Why PostgreSQL?');
    await see(page, `PostgreSQL 1, not [9]. ${MARKUP}`);
    await see(page, '49,900 of 50,000 tokens left');
    await expectSound(page);

    model.answer = model.usual;
    await enter(field(page, 'Your question'), 'And who decided?');
    await see(page, 'Answer 2.');
    expect(promptOf(model.calls[1])).toContain('Why PostgreSQL?');
    await page.getByRole('link', { name: /^Source 1/ }).click();
    await see(page, 'We chose PostgreSQL.');
    await page.goBack();
    await button(page, 'Start over').click();
    await button(page.getByRole('dialog'), 'Start over').click();
    await see(page, 'Ask about Test guild');
  });

  test('a failed question can be asked again, and a reload while waiting is charged once', async () => {
    const guild = await service.guild();
    const member = await seatedIn(guild);
    model.answer = () => ({ status: 400, body: {} });
    const page = await signedIn(member, `/g/${guild.id}/assistant`);
    await button(page, 'What should I work on next?').click();
    await page.getByRole('alert').waitFor();

    const release = model.hold();
    await button(page, 'Try again').click();
    await field(page, 'Your question').fill('Half a thought');
    await page.reload();
    await see(page, 'Reading your workspace');
    release();
    await see(page, /Answer \d\./);
    await see(page, '49,900 of 50,000 tokens left');
    expect(await field(page, 'Your question').inputValue()).toBe('Half a thought');
  });

  test('someone with no allowance is told so, and the model is not asked', async () => {
    const guild = await service.guild();
    const page = await signedIn(await seatedIn(guild, 'none'), `/g/${guild.id}/assistant`);
    await enter(field(page, 'Your question'), 'Anything?');
    await see(page.getByRole('alert'), /allowance/);
    expect(model.calls).toEqual([]);
  });

  test('with no model, it says how to set one up', async () => {
    const guild = await service.guild();
    const hasModel = () => guild.owner.ok.graphql(`{ guild(id: "${guild.id}") { hasModel } }`);
    expect(await hasModel()).toEqual({ guild: { hasModel: true } });
    const { env } = service.options;
    await service.restart({ env: {} });
    expect(await hasModel()).toEqual({ guild: { hasModel: false } });

    const page = await signedIn(guild.owner, `/g/${guild.id}/assistant`, PHONE);
    await see(page, 'OPENAI_BASE_URL=');
    expect(await field(page, 'Your question').count()).toBe(0);
    await expectSound(page);
    await service.restart({ env });
  });
}
