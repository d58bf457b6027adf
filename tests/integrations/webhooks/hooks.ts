import { Webhook as Verifier } from 'standardwebhooks';
import { failingWebhooks } from '../../../src/domain/integrations/webhooks/webhook-log';
import { readAsSystem, systemContext } from '../../../src/domain/kernel/read';
import { HOUR, SECOND } from '../../../src/platform/clock';
import { useReceivers } from '../../support/receiver';
import { useService } from '../../support/service';

// Importing this gives the test file a service, and each of its tests a guild.

export const newReceiver = useReceivers();
// A request that a test holds stays under way until the test answers it, however slow the machine is.
export const service = useService({ env: { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' }, webhookTimeoutMs: HOUR });

export const DISCORD = '/api/webhooks/123456/the-token';
export const SLACK = '/services/T0001/B0001/the-token';

export let guild;
beforeEach(async () => (guild = await service.guild()));
// What a test leaves failing would be retried whenever a later one moves the clock.
afterEach(() => service.sql('delete from webhooks'));

export const answering = (status, headers?, body?) => (response) =>
  response.writeHead(status, headers).end(body);
export const pathOf = (project) => (project ? `${guild.path}/projects/${project.id}` : guild.path);

/** A receiver that has heard of its own setting up, and is past any pause after that. */
export async function hook({ project, path = '/hook', by = guild.owner, ...settings } = {}) {
  const receiver = await newReceiver();
  await by.ok.put(pathOf(project), { logging_webhook_url: receiver.url + path, ...settings });
  await service.settle();
  service.clock.time += SECOND;
  receiver.requests.length = 0;
  return receiver;
}

export async function heard(receiver) {
  await service.settle();
  return receiver.requests.map(({ body }) => body);
}

export const typesAt = async (receiver) => (await heard(receiver)).map(({ type }) => type);
export const titlesAt = async (receiver) => (await heard(receiver)).map(({ data }) => data.title);
export const secretOf = async (query = '', by = guild.owner) =>
  (await by.ok.get(`${guild.path}/webhook-secret${query}`)).secret;
export const log = async (query = '') =>
  (await guild.owner.ok.get(`${guild.path}/webhook-deliveries${query}`)).deliveries;
export const failing = async () =>
  failingWebhooks(await readAsSystem(systemContext(service.services), guild.id));

/** The library refuses a timestamp far from the real time, so for this call that is the service's. */
export function verify(secret, { text, headers }) {
  const now = jest.spyOn(Date, 'now').mockReturnValue(service.clock.time);
  try {
    return new Verifier(secret).verify(text, headers);
  } finally {
    now.mockRestore();
  }
}
