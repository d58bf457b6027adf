import { existsSync } from 'node:fs';
import { PERMISSIONS } from '../../entities/permission';
import { useService } from '../support/service';
import { exampleCall, routes, send } from './examples';

const service = useService();

describe.each(routes)('$title', (route) => {
  let guild, call;
  beforeAll(async () => {
    guild = await service.guild();
    call = await exampleCall(service, guild, route);
  });

  if (!route.public) {
    test('refuses an anonymous caller', async () => {
      const answer = await send(route, { ...call, caller: service.anonymous });
      expect(answer).toBeRefused('UNAUTHENTICATED');
      expect(answer.headers.get('www-authenticate')).toBe('Bearer');
    });
  }

  if (!route.public && route.path.includes('{guildId}')) {
    test('refuses a member of another guild', async () => {
      const { owner } = await service.guild();
      expect(await send(route, { ...call, caller: owner })).toBeRefused('NOT_A_MEMBER');
    });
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

  test(route.testedIn ? `succeeds, as ${route.testedIn} shows` : 'accepts its own example', async () => {
    if (route.testedIn) expect(existsSync(route.testedIn)).toBe(true);
    else expect(await send(route, call)).toMatchObject({ status: route.status });
  });
});
