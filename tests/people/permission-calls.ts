/** Calls on the grants and groups of the running test's guild, as its owner unless another caller is given. */
export function permissionCalls(guildOf) {
  const pathOf = (rest) => `${guildOf().path}/${rest}`;
  const permissionsOf = (subject, by = guildOf().owner) => by.ok.get(pathOf(`permissions/${subject}`));
  return {
    permissionsOf,
    heldBy: async (user) => Object.keys((await permissionsOf(`users/${user.id}`, user)).globalPermissions),
    change: (action, body, by) => by.put(pathOf(`permissions/${action}`), body),
    grant: (body, by = guildOf().owner) => by.ok.put(pathOf('permissions/grant'), body),
    preset: (body, by = guildOf().owner) => by.ok.put(pathOf('permissions/preset'), body),
    add: (collection, body = {}) => guildOf().owner.ok.post(pathOf(collection), { name: 'Group', ...body }),
    memberPath: (user) => pathOf(`members/${user.id}`),
    taskPath: (task) => `${guildOf().tasksOf(task.project_id)}/${task.id}`,
  };
}

export function expectMissing(answer, permission) {
  expect(answer).toBeRefused('MISSING_PERMISSION');
  expect(answer.body.permission).toBe(permission);
}
