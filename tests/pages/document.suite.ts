import { formWith, PNG } from '../support/files';
import { expectAccessible, overflowOf, see } from './browser';

export function documentSuite({ service, visitor }) {
  test('a public document shows its Markdown to anyone, with markup as text, until it is made private', async () => {
    const { owner, path, project } = await service.guild();
    const markup = '<script>document.title = "ran"</script><b>bold</b>';
    const { id } = await owner.ok.post(`${path}/documents`, {
      project_id: project.id,
      title: '<i>Handbook</i>',
      content: `## Welcome\n\n${markup}\n\n[trap](javascript:alert(1))\n\n| Day | Hours |\n|---|--:|\n| Monday | 8 |`,
      is_public: true,
    });
    const page = await visitor({ viewport: { width: 360, height: 740 } });
    await page.goto(`/doc/${id}`);

    await see(page, markup);
    expect(await page.getByRole('heading').allTextContents()).toEqual(['<i>Handbook</i>', 'Welcome']);
    expect(await page.locator('main :is(script, b, i, a)').count()).toBe(0);
    expect(await overflowOf(page)).toBe(0);
    await expectAccessible(page);

    await owner.ok.put(`${path}/documents/${id}`, { is_public: false });
    await page.reload();
    await see(page, 'This document is not available');
  });

  test('a visitor sees its images, boxes and directions, and a link jumps to its heading', async () => {
    const guild = await service.guild();
    const documents = `${guild.path}/documents`;
    const { id } = await guild.owner.ok.post(documents, {
      project_id: 'default',
      title: 'Plan',
      content: '',
      is_public: true,
    });
    const { url } = await guild.owner.ok.post(
      `${service.url}/cdn/documents/images/${guild.id}/${id}`,
      formWith(PNG),
    );
    const content = `![Floor](${url})\n\n- [x] done\n- [ ] not yet\n\nمرحبا\n\n${'Filler.\n\n'.repeat(80)}## Größe`;
    await guild.owner.ok.put(`${documents}/${id}`, { content });
    const page = await visitor();
    await page.goto(`/doc/${id}#größe`);

    await page.waitForFunction(
      () => document.querySelector('article img')?.naturalWidth === 1 && scrollY > 0,
    );
    expect(await page.getByRole('checkbox', { checked: true }).count()).toBe(1);
    expect(await page.getByText('مرحبا').evaluate((block) => getComputedStyle(block).direction)).toBe('rtl');
    await expectAccessible(page);
  });
}
