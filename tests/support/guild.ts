import { Client } from './client';

export async function newUser(operator, fields = {}) {
  const { id } = await operator.ok.post('/users', { name: 'Test user', ...fields });
  const { key } = await operator.ok.post('/apikeys', { name: 'Test key', user_id: id });
  return new Client(operator.server, { id, key });
}

/** A guild of a test's own, made through the API. Its owner is an ordinary user. */
export async function newGuild(operator, fields = {}) {
  const owner = await newUser(operator, { name: 'Owner' });
  const { id, name } = await operator.ok.post('/guilds', {
    name: 'Test guild',
    owner_id: owner.id,
    ...fields,
  });
  const path = `/guilds/${id}`;
  const project = await owner.ok.get(`${path}/projects/default`);
  const tasksOf = (projectId) => `${path}/projects/${projectId}/tasks`;

  return {
    id,
    name,
    path,
    owner,
    /** The default project, and the path of its tasks. */
    project,
    tasks: tasksOf(project.id),
    tasksOf,

    /** A new member. They hold what `@everyone` holds, and the preset or permissions given. */
    async member({ preset, permissions = [], projectId, ...account } = {}) {
      const user = await newUser(operator, account);
      await operator.ok.put(`${path}/members/${user.id}`, {});
      const target = { user_id: user.id, project_id: projectId };
      if (preset) await owner.ok.put(`${path}/permissions/preset`, { ...target, preset });
      for (const permission of permissions)
        await owner.ok.put(`${path}/permissions/grant`, { ...target, permission });
      return user;
    },

    /** Takes everything from `@everyone`, so that members hold only what they are given. */
    close: () => owner.ok.put(`${path}/permissions/preset`, { role_id: id, preset: 'none' }),

    newProject: (body = {}, by = owner) =>
      by.ok.post(`${path}/projects`, { name: 'Project', is_personal: false, ...body }),

    newTask: ({ project_id = project.id, ...body } = {}, by = owner) =>
      by.ok.post(tasksOf(project_id), { text: 'Task', ...body }),
  };
}
