/** Scrapes a node. The result sums the samples of a name whose labels include those given. */
export async function scrape(operator) {
  const text = await operator.ok.get(`${operator.server.url}/metrics`);
  const sum = (name, labels = {}) =>
    text
      .split('\n')
      .filter((line) => line.split(/[{ ]/, 1)[0] === name)
      .filter((line) =>
        Object.entries(labels).every(([label, value]) => line.includes(`${label}="${value}"`)),
      )
      .reduce((total, line) => total + Number(line.split(' ').at(-1)), 0);
  return Object.assign(sum, { text });
}
