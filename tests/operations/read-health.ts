/** Ways to read and act on a guild's health, as its owner. */
export function healthOf({ owner, path: guildPath }) {
  const path = `${guildPath}/workspace-health`;
  const history = async () => (await owner.ok.get(`${path}/history`)).events;
  return {
    path,
    history,
    act: (action, { id }, more) => owner.post(`${path}/${action}`, { item_id: id, ...more }),
    async itemOf(code) {
      const { categories, ignored } = await owner.ok.get(path);
      return [...categories.flatMap(({ items }) => items), ...ignored].find((item) => item.code === code);
    },
    stepsOf: async (code) =>
      (await history())
        .filter((event) => event.code === code)
        .map(({ type }) => type)
        .reverse(),
  };
}
