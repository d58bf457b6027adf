import { useService } from '../support/service';

const service = useService();

const QUERY = `query ($guildId: ID!, $id: ID!, $projectId: ID!) {
  guild(id: $guildId) { task(id: $id) { membersLosingSight(projectId: $projectId) { id } } }
}`;

test('who would lose sight of a task is told to those who may move it there, and to nobody else', async () => {
  const [guild, foreign] = [await service.guild(), await service.guild()];
  await guild.close();
  const target = await guild.newProject();
  const here = await guild.member({ preset: 'member', projectId: guild.project.id });
  const [viewer, blind] = [await guild.member({ preset: 'viewer' }), await guild.member()];
  const task = await guild.newTask({
    assigned_user_ids: [here.id, viewer.id, blind.id],
    watcher_ids: [here.id],
  });
  const ask = (user, projectId = target.id) =>
    user.graphql(QUERY, { guildId: guild.id, id: task.id, projectId });

  expect((await ask(guild.owner)).data.guild.task.membersLosingSight).toEqual([{ id: here.id }]);
  const refused = [
    ask(here),
    ask(viewer),
    ask(foreign.owner),
    ask(service.anonymous),
    ask(guild.owner, foreign.project.id),
  ];
  expect((await Promise.all(refused)).map(({ errors }) => errors[0].extensions.code)).toEqual([
    'MISSING_PERMISSION',
    'MISSING_PERMISSION',
    'NOT_A_MEMBER',
    'UNAUTHENTICATED',
    'NOT_FOUND',
  ]);
});
