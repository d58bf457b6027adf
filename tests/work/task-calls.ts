/** Calls on the tasks of the running test's guild, as its owner unless another caller is given. */
export function taskCalls(guildOf) {
  const pathOf = (task) => `${guildOf().tasksOf(task.project_id)}/${task.id}`;
  return {
    pathOf,
    read: (task, by = guildOf().owner) => by.ok.get(pathOf(task)),
    update: (task, body, by = guildOf().owner) => by.ok.put(pathOf(task), body),

    /** An update through GraphQL, which returns the selection. */
    async edit(task, input, selection) {
      const { id: guildId, owner } = guildOf();
      const mutation = `mutation ($guildId: ID!, $id: ID!, $input: TaskUpdateInput!) {
        taskUpdate(guildId: $guildId, id: $id, input: $input) { ${selection} }
      }`;
      return (await owner.ok.graphql(mutation, { guildId, id: task.id, input })).taskUpdate;
    },
  };
}
