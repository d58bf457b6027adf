import { initGraphQLTada, type TadaDocumentNode } from 'gql.tada';
import type { DocumentNode } from 'graphql';
import type { introspection } from './graphql-env';

/** Parses a document, and types its variables and result from the schema. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; DateTime: string; DateOrDateTime: string; Long: number; JSON: unknown };
}>();

export type { ResultOf } from 'gql.tada';

export type Fragment<Data> = TadaDocumentNode<Data, never, unknown>;

/** A document that selects a fragment from one field. `derive/document.ts` writes it out, with its arguments. */
export interface FieldCall<Data = unknown> {
  operation: 'query' | 'mutation';
  /** The fields that lead there from the root. */
  steps: string[];
  fragment?: Fragment<Data> & DocumentNode;
}

type Types = introspection['types'];
type FieldsOf<Name> = Types[Name & keyof Types] extends { fields: infer Fields } ? Fields : never;
type NameIn<Ref> = Ref extends { ofType: infer Inner extends object }
  ? NameIn<Inner>
  : Ref['name' & keyof Ref];
type TypeOf<Field> = NameIn<Field['type' & keyof Field]>;

/** The dotted path if it leads through the type's fields, and otherwise the paths that would. */
type PathFrom<Type, Path> = Path extends `${infer Head extends keyof FieldsOf<Type> & string}.${infer Rest}`
  ? `${Head}.${PathFrom<TypeOf<FieldsOf<Type>[Head]>, Rest>}`
  : keyof FieldsOf<Type> & string;

const fieldCall =
  <Operation extends FieldCall['operation']>(operation: Operation) =>
  <Path extends string, Data>(
    field: Path extends PathFrom<introspection[Operation], Path>
      ? Path
      : PathFrom<introspection[Operation], Path>,
    fragment?: Fragment<Data>,
  ): FieldCall<Data> => ({
    operation,
    steps: field.split('.'),
    fragment,
  });

/** `query('guild.labels', Label)` is `query ($guildId: ID!) { guild(id: $guildId) { labels { ...Label } } }`. */
export const query = fieldCall('query');

export const mutation = fieldCall('mutation');
