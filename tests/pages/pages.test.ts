import { useFeedServer } from '../calendar/feed-server';
import { describeWith } from '../support/programs';
import { useService } from '../support/service';
import { accountSuite } from './account.suite';
import { basePathSuite } from './base-path.suite';
import { boardSuite } from './board.suite';
import { bookingSuite } from './booking.suite';
import { CHROMIUM, useBrowser } from './browser';
import { chatSuite, SLACK_SIGNING_SECRET } from './chat.suite';
import { consentSuite } from './consent.suite';
import { documentSuite } from './document.suite';
import { explorersSuite } from './explorers.suite';
import { formsSuite } from './forms.suite';
import { hostingSuite } from './hosting.suite';
import { mailSuite } from './mail.suite';
import { panelSuite } from './panel.suite';
import { savingSuite } from './saving.suite';
import { servingSuite } from './serving.suite';
import { signInSuite } from './sign-in.suite';
import { shellSuite } from './shell.suite';
import { taskFieldsSuite } from './task-fields.suite';
import { transferSuite } from './transfer.suite';

// The suites are one test file, so that they share a service and a browser.
describeWith(CHROMIUM, 'the pages', (chromium) => {
  const feeds = useFeedServer();
  const service = useService(() => ({ env: { SLACK_SIGNING_SECRET, WEBHOOK_ALLOWED_HOSTS: feeds.host } }));
  const stage = { service, ...useBrowser(chromium, service) };

  describe('as they are served', () => servingSuite(stage));
  describe('the board', () => boardSuite(stage));
  describe('the task panel', () => panelSuite(stage));
  describe("a task's fields", () => taskFieldsSuite(stage));
  describe('saving', () => savingSuite(stage));
  describe('the shell', () => shellSuite(stage));
  describe('accounts', () => accountSuite(stage));
  describe('signing in', () => signInSuite(stage));
  describe('forms', () => formsSuite(stage));
  describe('import and export', () => transferSuite(stage));
  describe('with a mail server', () => mailSuite(stage));
  describe('the API explorers', () => explorersSuite(stage));
  describe('booking', () => bookingSuite(stage));
  describe('hosting', () => hostingSuite({ ...stage, feeds }));
  describe('OAuth', () => consentSuite(stage));
  describe('the chat app', () => chatSuite(stage));
  describe('under a path', () => basePathSuite(stage));
  describe('documents', () => documentSuite(stage));
});
