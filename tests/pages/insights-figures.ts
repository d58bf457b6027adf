// Not a test of the suite: it makes the picture in docs/pages-insights.md, which has the command.
import { describeWith } from '../support/programs';
import { useService } from '../support/service';
import { isLive } from './board-page';
import { CHROMIUM, eventually, useBrowser } from './browser';
import { sampleHistory } from './services/sample-history';

describeWith(CHROMIUM, 'the insights', (chromium) => {
  const service = useService();
  const { signedIn } = useBrowser(chromium, service);

  test('are pictured', async () => {
    const guild = await sampleHistory(service);
    const page = await signedIn(guild.people[0], `/g/${guild.id}/insights`, {
      viewport: { width: 1440, height: 912 },
    });
    await isLive(page);
    await eventually(() => page.locator('svg.recharts-surface').count(), 5);
    await page.screenshot({ path: 'docs/insights.png' });
  });
});
