import { existsSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { findProgram } from '../support/programs';

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  // Not even a page's `preconnect`, which no route can stop, leaves this machine.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** The build without a window around it does the same work sooner. */
export const CHROMIUM = findProgram('chromium-headless-shell') ? 'chromium-headless-shell' : 'chromium';

/** One Chromium for a suite. Every test fails if a page throws, breaks its policy or asks another host for anything. */
export function useBrowser(executablePath, service) {
  let browser;
  let faults = [];

  beforeAll(async () => {
    if (!existsSync('dist/web/index.html')) throw new Error('The pages are not built. Run `npm run build`.');
    browser = await chromium.launch({ executablePath, args: QUIET });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    // All sign in from one address, under a clock that stands still.
    await service.sql('delete from throttles');
    const found = faults;
    faults = [];
    expect(found).toEqual([]);
  });
  afterAll(() => browser?.close());

  /** A browser of its own, with no cookies, whose clock starts at the service's. `expected` matches faults that are none. */
  async function visitor({ expected, ...options } = {}) {
    const context = await browser.newContext({
      baseURL: service.url,
      locale: 'en-GB',
      timezoneId: 'UTC',
      viewport: { width: 1280, height: 800 },
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(30_000);
    await context.addInitScript((ahead) => {
      const now = Date.now;
      Date.now = () => now() + ahead;
    }, service.clock.time - Date.now());
    const note = (fault) => expected?.test(fault) || faults.push(fault);
    context.on('weberror', (thrown) => note(thrown.error().stack));
    context.on('console', (line) => /Content.Security.Policy/.test(line.text()) && note(line.text()));
    context.on('request', (request) => {
      if (new URL(request.url()).hostname !== '127.0.0.1') note(`asked for ${request.url()}`);
    });
    return context.newPage();
  }

  /** Signs a browser in behind the back of its pages. */
  async function setCookie(page, user) {
    const { url } = await service.operator.ok.post(`/users/${user.id}/sign-in-link`);
    const query = `mutation { signInWithLink(token: "${url.split('/').pop()}") { userId } }`;
    await page.request.post('/graphql', { data: { query }, headers: { origin: service.url } });
  }

  async function signedIn(user, path = '/', options = {}) {
    const page = await visitor(options);
    await setCookie(page, user);
    await page.goto(path);
    return page;
  }

  return { visitor, signedIn, setCookie };
}

export const button = (within, name) => within.getByRole('button', { name, exact: typeof name === 'string' });

export const field = (within, label) => within.getByLabel(label, { exact: true });

export const see = (within, text) => within.getByText(text).first().waitFor();

export async function enter(input, text) {
  await input.fill(text);
  await input.press('Enter');
}

export const option = (page, name) => page.getByRole('option', { name });

/** Opens the `Choice` with this label, and chooses. */
export async function choose(within, label, name) {
  const opener = button(within, label);
  await opener.click();
  await option(opener.page(), name).click();
}

/** Opens the `Picker` with this label, ticks or unticks one option, and closes it. */
export async function pick(within, label, name) {
  await choose(within, label, name);
  const page = button(within, label).page();
  await page.keyboard.press('Escape');
  await page.getByRole('listbox').waitFor({ state: 'detached' });
}

/** Opens the `Menu` with this label, and follows one of its items. */
export async function fromMenu(page, label, name) {
  await button(page, label).click();
  await page.getByRole('menuitem', { name }).click();
}

/** Lets the next operation of this name reach the service, and cuts the connection before its answer. */
export async function loseAnswerTo(page, operation) {
  let isLost = false;
  await page.route('**/graphql', async (route) => {
    if (isLost || !route.request().postData()?.includes(`mutation ${operation}(`)) return route.fallback();
    isLost = true;
    await route.fetch();
    await route.abort();
  });
}

/** Waits until a reading equals what is expected, and fails with the difference if it never does. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + 30_000; ;) {
    const found = await read();
    try {
      return expect(found).toEqual(expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

/** Nothing that axe rates serious or critical. */
export async function expectAccessible(page) {
  // The legacy mode needs no second tab, and these pages have no frames.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
  ).toEqual([]);
}

/** Whether all of it is on the screen, without the scrolling that a click would do. */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, left, width, height } = element.getBoundingClientRect();
    const isOnTop = element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    return top >= 0 && bottom <= innerHeight && isOnTop;
  });

export const overflowOf = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
