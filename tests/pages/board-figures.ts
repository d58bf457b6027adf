// Not a test of the suite: it makes the picture and the figures in docs/pages.md, which has the command.
import { describeWith } from '../support/programs';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { column, isLive } from './board-page';
import { CHROMIUM, field, useBrowser } from './browser';
import { sampleBoard } from './sample-board';

const TASKS = 2000;

const quantile = (values, share) =>
  Math.round(values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)]);

async function timeOf(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** The gaps between frames while `action` runs. */
async function framesDuring(page, action) {
  await page.evaluate(() => {
    const stamps = (window.stamps = []);
    const tick = (stamp) => stamps === window.stamps && stamps.push(stamp) && requestAnimationFrame(tick);
    requestAnimationFrame(tick);
  });
  await action();
  const stamps = await page.evaluate(() => window.stamps);
  const gaps = stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
  return { median: quantile(gaps, 0.5), p95: quantile(gaps, 0.95) };
}

describeWith(CHROMIUM, 'the board', (chromium) => {
  const service = useService();
  const { signedIn } = useBrowser(chromium, service);

  test('is pictured', async () => {
    const options = { viewport: { width: 1440, height: 780 }, deviceScaleFactor: 1.5 };
    const page = await signedIn((await sampleBoard(service)).owner, '/', options);
    await isLive(page);
    await page.locator('.card').first().waitFor();
    await page.screenshot({ path: 'docs/board.png' });
  });

  test(`is measured with ${TASKS} tasks`, async () => {
    const guild = await sampleBoard(service);
    const fields = {
      label_ids: [guild.label.Bug],
      assigned_user_ids: [guild.engineer.id],
      subtasks: ['One', 'Two'],
    };
    for (let made = 0; made < TASKS; made += 20)
      await race(20, (index) =>
        guild.newTask({ text: `Task ${made + index}`, status: index % 3, ...fields }),
      );
    const page = await signedIn(guild.owner);
    await isLive(page);
    const shows = (text) =>
      page.waitForFunction((wanted) => document.body.textContent.includes(wanted), text);

    const [loads, changes, searches] = [[], [], []];
    for (let round = 0; round < 5; round++) {
      loads.push(await timeOf(() => page.reload().then(() => shows('upgrade guide'))));
      await isLive(page);
      const text = `Changed ${round}`;
      changes.push(
        await timeOf(() =>
          guild.owner.ok.put(`${guild.tasks}/${guild.made[1].id}`, { text }).then(() => shows(text)),
        ),
      );
      searches.push(
        await timeOf(() =>
          field(page, 'Search tasks')
            .fill('task 1999')
            .then(() => shows('Task 1999')),
        ),
      );
      // The search is in the address, and would outlast the reload.
      await field(page, 'Search tasks').fill('');
      await page.waitForURL(({ search }) => !search);
    }
    await page.reload();
    await isLive(page);

    const list = column(page, 'To do').locator('.cards');
    const scrolling = await framesDuring(page, () =>
      list.evaluate(async (element) => {
        for (let frame = 0; frame < 180; frame++) {
          element.scrollTop += 40;
          await new Promise(requestAnimationFrame);
        }
      }),
    );
    const { x, y, width, height } = await list.locator('.card').nth(8).boundingBox();
    await page.mouse.move(x + 40, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + 60, y + height / 2);
    await page.locator('.card.lifted').waitFor();
    const dragging = await framesDuring(page, () => page.mouse.move(x + 2 * width, 400, { steps: 120 }));
    await page.mouse.up();

    const [load, change, search] = [loads, changes, searches].map((times) => quantile(times, 0.5));
    const drawn = await page.locator('.card').count();
    process.stdout.write(`${JSON.stringify({ load, change, search, scrolling, dragging, drawn })}\n`);
  }, 600_000);
});
