/** The records, each before those that it refers to. Those in a cycle come last. */
export function referrersFirst<T extends { id: string }>(
  records: T[],
  targetsOf: (record: T) => string[],
): T[] {
  const byId = new Map(records.map((record) => [record.id, record]));
  const referrers = new Map<string, number>();
  for (const id of records.flatMap(targetsOf)) referrers.set(id, (referrers.get(id) ?? 0) + 1);

  // A set is walked in the order of adding, also what is added on the way.
  const ordered = new Set(records.filter(({ id }) => !referrers.has(id)).reverse());
  for (const record of ordered) {
    for (const id of targetsOf(record)) {
      const [left, target] = [(referrers.get(id) ?? 0) - 1, byId.get(id)];
      referrers.set(id, left);
      if (left === 0 && target) ordered.add(target);
    }
  }
  return [...new Set([...ordered, ...records])];
}
