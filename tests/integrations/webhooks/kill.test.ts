import { Webhook as Verifier } from 'standardwebhooks';
import { Client } from '../../support/client';
import { newGuild } from '../../support/guild';
import { serve } from '../../support/process';
import { useReceivers } from '../../support/receiver';
import { OPERATOR_KEY } from '../../support/service';
import { emptyStorage } from '../../support/storage';
import { until } from '../../support/waiting';

const newReceiver = useReceivers();

let storage, server;
beforeAll(async () => (storage = await emptyStorage()));
afterAll(async () => {
  await server?.stop();
  await storage.remove();
});

test('a delivery that waits for its retry, and one for a change made just before kill -9, both arrive', async () => {
  const env = { ...storage.env, BOOTSTRAP_API_KEY: OPERATOR_KEY, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' };
  server = await serve(env);
  const guild = await newGuild(new Client(server, { key: OPERATOR_KEY }));
  const { secret } = await guild.owner.ok.get(`${guild.path}/webhook-secret`);
  const receiver = await newReceiver((response) => response.writeHead(503).end());
  await guild.owner.ok.put(guild.path, { logging_webhook_url: receiver.url });
  await until(
    async () => (await guild.owner.ok.get(`${guild.path}/webhook-deliveries`)).deliveries.length > 0,
  );

  await guild.newTask();
  await server.stop('SIGKILL');
  receiver.requests.length = 0;
  receiver.answer = (response) => response.end();
  server = await serve(env);

  const events = (await receiver.received(2)).map(({ text, headers }) =>
    new Verifier(secret).verify(text, headers),
  );
  expect(events.map(({ type }) => type)).toEqual(['guild.updated', 'task.created']);
});
