import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { openWorkspace, TextConflictError } from '../../src/client/node';
import { TestService } from '../support/service';
import { until } from '../support/waiting';
import { like } from './answers';

/** Runs a snippet with these values under their names. */
const evaluate = (text, values) =>
  new Function(...Object.keys(values), `return (async () => { ${text} })()`)(...Object.values(values));

const delivery = (receiver, words) => until(() => receiver.requests.find(({ text }) => text.includes(words)));

/** The blocks that are neither a command nor its answer: programs, input files, and what the service sends by itself. */
export const CHECKS = [
  {
    page: 'docs/graphql.md',
    holds: "from 'graphql-ws'",
    async run(text, { shell, guild }) {
      shell.write('watch.mjs', text);
      const env = { KEY: guild.owner.key, GUILD_ID: guild.id };
      const watch = spawn(process.execPath, ['watch.mjs'], {
        cwd: shell.folder,
        env,
        stdio: ['ignore', 'pipe', 2],
      });
      let printed = '';
      watch.stdout.on('data', (chunk) => (printed += chunk));
      try {
        await until(() => printed.includes('Watching'));
        await guild.newTask({ text: 'Seen live' });
        await until(() => printed.includes('task.created Seen live'));
      } finally {
        watch.kill();
      }
    },
  },
  {
    page: 'docs/client.md',
    holds: 'TextConflictError',
    async run(text, { service, guild }) {
      const { id } = await guild.newTask({ description: 'Theirs' });
      const workspace = await openWorkspace({ url: service.url, token: guild.owner.key, guildId: guild.id });
      const askWhichToKeep = (mine, theirs) => `${mine} and ${theirs}`;
      const values = { workspace, id, opened: 'Before', typed: 'Mine', askWhichToKeep, TextConflictError };
      await evaluate(text, values).finally(() => workspace.close());
      expect((await guild.owner.ok.get(`${guild.tasks}/${id}`)).description).toBe('Mine and Theirs');
    },
  },
  {
    page: 'docs/import-formats.md',
    holds: '"date_order"',
    async run(text, { guild }) {
      const form = new FormData();
      form.set('file', new Blob(['Was,Status,Wann,Cost\nOrder toner,Parked,03/04/2027,12\n']), 'tasks.csv');
      form.set('mapping', text);
      form.set('dry_run', 'true');
      const { preview } = await guild.owner.ok.post(`${guild.path}/imports`, form);
      expect(preview.tasks).toMatchObject([{ title: 'Order toner', deadline: '2027-04-03' }]);
    },
  },
  {
    page: 'docs/running.md',
    holds: '"requestId"',
    async run(text, { service, guild }) {
      await guild.owner.ok.get(guild.tasks);
      const shown = { ...JSON.parse(text), ms: undefined };
      const line = await until(() =>
        service.logs.findLast(({ route, method }) => route === shown.route && method === 'GET'),
      );
      expect({ ...line, ms: undefined }).toEqual(like(shown));
    },
  },
  {
    page: 'docs/settings-and-plans.md',
    holds: '"free_projects"',
    async run(text) {
      const plans = JSON.parse(text);
      const service = await new TestService().start({ plans });
      try {
        const { owner, path } = await service.guild();
        expect(await owner.ok.get(`${path}/limits`)).toMatchObject({ free_projects: plans.free_projects });
      } finally {
        await service.stop();
      }
    },
  },
  {
    page: 'docs/webhooks.md',
    holds: 'updated task #',
    async run(text, { guild, receiver }) {
      const logging_webhook_url = `${receiver.url}/api/webhooks/123456/the-token`;
      await guild.owner.ok.put(guild.path, { logging_webhook_url });
      const { id } = await guild.newTask({ text: 'Fix the login form' });
      await guild.owner.ok.put(`${guild.tasks}/${id}`, { priority: 2 });
      await guild.owner.ok.post(`${guild.tasks}/${id}/comments`, { text: 'Only in Safari.' });
      const lines = () => receiver.requests.flatMap(({ body }) => body.content?.split('\n') ?? []);
      await until(() => lines().some((line) => line.includes('Safari')));
      expect(lines()).toEqual(expect.arrayContaining(like(text.trim().split('\n'))));
    },
  },
  {
    page: 'docs/webhooks.md',
    holds: '"task.updated"',
    async run(text, { receiver }) {
      expect((await delivery(receiver, '"task.updated"')).body).toEqual(like(JSON.parse(text)));
    },
  },
  {
    page: 'docs/webhooks.md',
    holds: 'standardwebhooks',
    async run(text, { service, guild, receiver }) {
      const request = await delivery(receiver, '"task.updated"');
      const { secret } = await guild.owner.ok.get(`${guild.path}/webhook-secret`);
      const values = { require: createRequire(__filename), secret, request, rawBody: request.text };
      // The library refuses a signature that is not of about the present time.
      const now = jest.spyOn(Date, 'now').mockReturnValue(service.clock.time);
      const verifying = evaluate(`${text} return event;`, values);
      now.mockRestore();
      expect(await verifying).toEqual(request.body);
    },
  },
];
