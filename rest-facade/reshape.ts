import type { ASTNode, DocumentNode } from 'graphql';
import type { z } from 'zod';
import type { Fragment } from './graphql';
import type { Answer } from './route';

// A fragment is the shape of an answer. A field goes out under its alias, or else under its name in snake case. The
// fragment's name is its component's in the OpenAPI file, unless it ends in `Fields`. These say where an answer
// differs from that, wherever the fragment is used.

interface Computed<Data> {
  schema: z.ZodType;
  value: (node: Data) => unknown;
}

interface Differences {
  fields?: Record<string, Computed<never> | null>;
  flatten?: string[];
  describedAs?: DocumentNode;
}

export const differences = new WeakMap<ASTNode, Differences>();

function note({ definitions }: DocumentNode, more: Differences): void {
  const fragment = definitions[0] as ASTNode;
  differences.set(fragment, { ...differences.get(fragment), ...more });
}

/** Adds fields by their REST names, or replaces selected ones. `null` drops one that only others are made of. */
export const reshape = <Data>(
  fragment: Fragment<Data>,
  fields: Record<string, Computed<NoInfer<Data>> | null>,
) => note(fragment, { fields });

/** A field made from the fragment's data. Null leaves it out. */
export const computed = <Data, S extends z.ZodType>(
  schema: S,
  value: (node: Data) => Answer<z.output<S>> | null | undefined,
): Computed<Data> => ({ schema, value });

/** Puts these fields' own fields in their place. */
export const flatten = <Data>(fragment: Fragment<Data>, ...keys: (keyof Data & string)[]) =>
  note(fragment, { flatten: keys });

/** Has another fragment's component describe this one's answers too. */
export const describeAs = (fragment: DocumentNode, other: DocumentNode) =>
  note(fragment, { describedAs: other });
