import { useService } from '../support/service';

const service = useService();

test('an answer that aliases blow up is refused before it is written, over HTTP and in a stream', async () => {
  const guild = await service.guild();
  const aliases = (count) => Array.from({ length: count }, (_, index) => `a${index}: description`).join(' ');
  const stream = await guild.owner.watch(
    guild,
    {},
    `subscription ($guildId: ID!, $after: String) {
      changes(guildId: $guildId, after: $after) { task { ${aliases(1300)} } }
    }`,
  );
  const { id } = await guild.newTask({ description: 'x'.repeat(50_000) });
  const ask = (count) =>
    guild.owner.graphql(`{ guild(id: "${guild.id}") { task(id: "${id}") { ${aliases(count)} } } }`);

  expect((await ask(10)).errors).toBeUndefined();
  for (const answer of [await ask(1300), ...(await stream.received(1))]) {
    expect(answer).toBeRefused('VALIDATION_FAILED');
    expect(answer.errors[0].message).toContain('characters');
  }
});

test('a string sent for a list is one problem, and an empty list is called empty', async () => {
  const redirect_uris = `https://app.example/${'x'.repeat(30)}`;
  const mistyped = await service.operator.post('/oauth/clients', { name: 'App', redirect_uris });
  expect(mistyped.body.details).toEqual([{ field: 'redirect_uris', message: 'must be a list' }]);
  const empty = await service.operator.post('/apikeys', { name: 'Key', scopes: [] });
  expect(empty.body.details).toEqual([{ field: 'scopes', message: 'cannot be empty' }]);
});
