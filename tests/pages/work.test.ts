import { describeWith } from '../support/programs';
import { useService } from '../support/service';
import { CHROMIUM, useBrowser } from './browser';
import { boardToolsSuite } from './work/board-tools.suite';
import { inboxSuite } from './work/inbox.suite';
import { listSuite } from './work/list.suite';
import { planningSuite } from './work/planning.suite';
import { ticketsSuite } from './work/tickets.suite';
import { viewsSuite } from './work/views.suite';

describeWith(CHROMIUM, 'the work pages', (chromium) => {
  const service = useService();
  const stage = { service, ...useBrowser(chromium, service) };

  describe('lists', () => listSuite(stage));
  describe('saved views', () => viewsSuite(stage));
  describe('the inbox', () => inboxSuite(stage));
  describe('planning', () => planningSuite(stage));
  describe('tickets', () => ticketsSuite(stage));
  describe('the board', () => boardToolsSuite(stage));
});
