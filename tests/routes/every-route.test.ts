import { SCOPES } from '../../entities/credential';
import { PERMISSIONS } from '../../entities/permission';
import { exampleCall, fixturesOf, routes, send, useServiceWithStandIns, withParameter } from './examples';

const service = useServiceWithStandIns();

let foreign;
beforeAll(async () => {
  const guild = await service.guild();
  foreign = { owner: guild.owner, value: fixturesOf(service, guild) };
});

test('a write in a guild declares a permission, unless it is judged by whose record it is', () => {
  const undeclared = routes.filter(
    (route) =>
      route.method !== 'GET' && route.parameters.includes('guildId') && !route.public && !route.permission,
  );
  expect(undeclared.map(({ title }) => title).sort()).toEqual([
    'DELETE /calendar/booking-links/{guildId}/{linkId}',
    'DELETE /guilds/{guildId}/chatapp/link',
    'DELETE /guilds/{guildId}/events/{eventId}',
    'DELETE /guilds/{guildId}/outside-calendars/{calendarId}',
    'DELETE /guilds/{guildId}/views/{viewId}',
    'DELETE /guilds/{guildId}/webhooks/{webhookId}',
    'POST /calendar/booking-links/{guildId}/requests/{requestId}/cancel',
    'POST /calendar/booking-links/{guildId}/requests/{requestId}/confirm',
    'POST /calendar/booking-links/{guildId}/requests/{requestId}/decline',
    'POST /guilds/{guildId}/calendar-feed/regenerate',
    'POST /guilds/{guildId}/chatapp/link-code',
    'POST /guilds/{guildId}/notifications/read',
    'POST /guilds/{guildId}/outside-calendars',
    'POST /guilds/{guildId}/storage-usage/cleanup',
    'POST /guilds/{guildId}/webhooks/deliveries/{deliveryId}/retry',
    'POST /guilds/{guildId}/webhooks/{webhookId}/secret',
    'POST /guilds/{guildId}/webhooks/{webhookId}/test',
    'PUT /guilds/{guildId}/events/{eventId}',
    'PUT /guilds/{guildId}/notifications/settings',
    'PUT /guilds/{guildId}/views/{viewId}',
    'PUT /guilds/{guildId}/webhooks/{webhookId}',
  ]);
});

describe.each(routes)('$title', (route) => {
  const inGuild = !route.public && route.parameters.includes('guildId');
  let guild, call;
  beforeAll(async () => {
    guild = await service.guild();
    call = await exampleCall(service, guild, route);
  });

  const ownerWith = async (scopes) =>
    guild.owner.with({ key: (await guild.owner.ok.post('/apikeys', { name: 'Narrow', scopes })).key });

  test('declares what its operation enforces', () => {
    expect(Boolean(route.public)).toBe(route.needs === 'public');
    if (!SCOPES.includes(route.needs)) return;
    if (route.method === 'DELETE') expect(route.needs).toBe('delete');
    else if (route.method !== 'GET' && route.operation === 'mutation') expect(route.needs).not.toBe('read');
  });

  if (!route.public) {
    test('refuses an anonymous caller', async () => {
      const answer = await send(route, { ...call, caller: service.anonymous });
      expect(answer).toBeRefused('UNAUTHENTICATED');
      expect(answer.headers.get('www-authenticate')).toBe('Bearer');
    });
  }

  if (SCOPES.includes(route.needs)) {
    test(`refuses a key with every scope but ${route.needs}`, async () => {
      const caller = await ownerWith(SCOPES.filter((scope) => scope !== route.needs));
      const answer = await send(route, { ...call, caller });
      expect(answer).toBeRefused('INSUFFICIENT_SCOPE');
      expect(answer.body.message).toContain(route.needs);
    });
  }

  if (inGuild) {
    test('refuses a member of another guild', async () => {
      expect(await send(route, { ...call, caller: foreign.owner })).toBeRefused('NOT_A_MEMBER');
    });

    // A route that makes what it does not find is tested with its area.
    const ids = route.created ? [] : route.parameters.filter((name) => /Id$|^id/.test(name));
    for (const name of ids.filter((name) => name !== 'guildId')) {
      test(`does not find another guild's ${name}`, async () => {
        const crossed = withParameter(route, call, name, await foreign.value(name));
        expect(await send(route, crossed)).toBeRefused('NOT_FOUND');
      });
    }
  }

  if (route.permission) {
    test(`refuses a member who holds everything but ${route.permission}`, async () => {
      await guild.close();
      const member = await guild.member({ preset: 'admin' });
      if (PERMISSIONS.includes(route.permission)) {
        await guild.owner.ok.put(`${guild.path}/permissions/revoke`, {
          user_id: member.id,
          permission: route.permission,
        });
      }
      const answer = await send(route, { ...call, caller: member });
      expect(answer).toBeRefused('MISSING_PERMISSION');
      expect(answer.body.permission).toBe(route.permission);
    });
  }

  test('accepts its own example', async () => {
    // One scope must do, or a write could be carried out and its answer then refused.
    const caller =
      inGuild && call.caller === guild.owner
        ? await ownerWith([route.needs, ...(route.alsoReads ? ['read'] : [])])
        : call.caller;
    const answer = await send(route, { ...call, caller });
    expect(answer).toMatchObject({ status: route.status });
    await route.verify?.({ service, guild, body: answer.body });
  });
});
