type CamelCase<Name> = Name extends `${infer Head}_${infer Tail}`
  ? `${Head}${Capitalize<CamelCase<Tail>>}`
  : Name;

/** The GraphQL name of a REST field, given the exceptions by their GraphQL names. */
type GraphqlName<Name, Names> = [Name] extends [Names[keyof Names]]
  ? { [K in keyof Names]: Names[K] extends Name ? K : never }[keyof Names]
  : CamelCase<Name>;

export const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** A request's fields under their GraphQL names. `names` holds the exceptions, as the route's own `names` does. */
export function toInput<T extends object, const Names extends Record<string, string> = Record<never, string>>(
  fields: T,
  names?: Names,
) {
  const exceptions = Object.entries(names ?? {});
  const rename = (name: string) => exceptions.find(([, rest]) => rest === name)?.[0] ?? camelCase(name);
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [rename(name), value])) as {
    [K in keyof T as GraphqlName<K, Names> & string]: T[K];
  };
}
