import { initGraphQLTada } from 'gql.tada';
import type { introspection } from './graphql-env';

/** Parses a document, and types its variables and result from the schema. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; DateTime: string; DateOrDateTime: string; Long: number; JSON: unknown };
}>();

export type { ResultOf, VariablesOf } from 'gql.tada';
