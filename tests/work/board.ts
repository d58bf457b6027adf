/** A guild with a way to make tasks that can then be read, changed and finished. */
export async function boardOn(service, settings = {}, at = '2027-01-15T12:00:00Z') {
  service.clock.time = Date.parse(at);
  const guild = await service.guild();
  const { owner } = guild;
  await owner.ok.put(guild.path, settings);
  async function add(body) {
    const { id, project_id } = await guild.newTask(body);
    const path = `${guild.tasksOf(project_id)}/${id}`;
    return {
      id,
      read: () => owner.ok.get(path),
      put: (changes) => owner.ok.put(path, changes),
      remove: () => owner.ok.delete(path),
      exists: async () => (await owner.get(path)).status === 200,
      /** Finishes it, waits until just after the instant, and returns it as it then is. */
      async finishBy(instant) {
        await owner.ok.put(path, { status: 2 });
        await service.travel(Date.parse(instant) + 1 - service.clock.time);
        return owner.ok.get(path);
      },
    };
  }
  return { ...guild, add };
}
