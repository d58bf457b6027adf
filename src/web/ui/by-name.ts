const collator = new Intl.Collator(undefined, { numeric: true });

/** The order of names on every page. "Sprint 2" comes before "Sprint 10". */
export const compareNames = (a: string, b: string) => collator.compare(a, b);

export const byName = (a: { name: string }, b: { name: string }) => compareNames(a.name, b.name);

export const defaultFirst = (a: { name: string; isDefault: boolean }, b: typeof a) =>
  Number(b.isDefault) - Number(a.isDefault) || byName(a, b);
