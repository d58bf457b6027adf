import { describeWith } from '../support/programs';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { CHROMIUM, useBrowser } from './browser';
import { SLACK_SIGNING_SECRET } from './chat.suite';
import { activitySuite } from './services/activity.suite';
import { connectionsSuite } from './services/connections.suite';
import { domainsSuite } from './services/domains.suite';
import { healthSuite, scanningSuite } from './services/health.suite';
import { insightsSuite } from './services/insights.suite';
import { storageSuite } from './services/storage.suite';
import { webhooksSuite } from './services/webhooks.suite';

describeWith(CHROMIUM, 'the pages of insights and integrations', (chromium) => {
  const txtRecords = new Map();
  const service = useService({
    env: { SLACK_SIGNING_SECRET, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' },
    resolveTxt: async (name) => txtRecords.get(name) ?? [],
  });
  const stage = { service, txtRecords, newReceiver: useReceivers(), ...useBrowser(chromium, service) };

  describe('insights', () => insightsSuite(stage));
  describe('activity', () => activitySuite(stage));
  describe('webhooks', () => webhooksSuite(stage));
  describe('connections, coworkers and clients', () => connectionsSuite(stage));
  describe('page domains', () => domainsSuite(stage));
  describe('storage', () => storageSuite(stage));
  describe('health', () => healthSuite(stage));
  describeWith('clamd', 'with a virus scanner', (program) => scanningSuite(stage, program));
});
