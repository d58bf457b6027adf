import { browser, useLink } from '../people/browser';
import { useService } from '../support/service';

const service = useService();

let guild, session;
beforeEach(async () => {
  guild = await service.guild();
  const { url } = await service.operator.ok.post(`/users/${guild.owner.id}/sign-in-link`);
  session = browser(service, await useLink(service, url));
});

const sourcesOf = async (type) =>
  (
    await service.sql('select source from changes where guild_id = $1 and type = $2 order by seq', [
      guild.id,
      type,
    ])
  ).map(({ source }) => source);

test("a key's change comes from the API, also when one of the service's pages sends it", async () => {
  await guild.newTask();
  await guild.newTask({}, guild.owner.with({ headers: session.headers }));
  expect(await sourcesOf('task.created')).toEqual(['API', 'API']);
});

test("a browser's change comes from the pages, by REST and by GraphQL", async () => {
  await session.ok.post(`${guild.path}/labels`, { name: 'By REST' });
  await session.ok.graphql(
    'mutation ($id: ID!) { labelCreate(guildId: $id, input: { name: "By GraphQL" }) { id } }',
    {
      id: guild.id,
    },
  );
  expect(await sourcesOf('label.created')).toEqual(['PAGES', 'PAGES']);
});

test('every change of one command has its source', async () => {
  const member = await guild.member();
  await session.ok.delete(`${guild.path}/members/${member.id}`);
  expect(await sourcesOf('member.deleted')).toEqual(['PAGES']);
  expect((await sourcesOf('access.changed')).at(-1)).toBe('PAGES');
});

test('what the service does by itself comes from the system, even when a request sets it off', async () => {
  await session.ok.get(`${guild.path}/workspace-health`);
  const sources = await service.sql(
    `select distinct source, actor_id from changes where guild_id = $1 and type like 'health_item.%'`,
    [guild.id],
  );
  expect(sources).toEqual([{ source: 'SYSTEM', actor_id: null }]);
});
