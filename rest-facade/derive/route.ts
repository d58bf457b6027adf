import type { DocumentNode, GraphQLSchema } from 'graphql';
import type { DeclaredRoute, Route } from '../route';
import type { Tag } from '../tags';
import { documentOf } from './document';
import { requestOf } from './request';
import { responseOf } from './response';
import { FragmentShapes } from './shape';

/** The REST names of the fields that a fragment selects, by their GraphQL names. */
function namesShownBy(schema: GraphQLSchema, fragment: DocumentNode): Map<string, string> {
  const fields = [...new FragmentShapes(schema, fragment).fields()];
  return new Map(fields.flatMap(([name, { source }]) => (source ? [[source, name]] : [])));
}

function derive(schema: GraphQLSchema, declared: DeclaredRoute): Omit<Route, 'tag' | 'status'> {
  const { document: call } = declared;
  if ('kind' in call) return { ...declared, document: call, ...requestOf(schema, declared, call) };
  const document = documentOf(schema, declared, call);
  const shown =
    call.operation === 'mutation' && call.fragment ? namesShownBy(schema, call.fragment) : undefined;
  return {
    ...declared,
    document,
    ...requestOf(schema, declared, document, shown),
    ...responseOf(schema, declared, call),
  };
}

/** Fills in all that follows from the schema. A route that does not fit it stops the start. */
export function deriveRoute(schema: GraphQLSchema, tag: Tag, declared: DeclaredRoute): Route {
  try {
    const route = derive(schema, declared);
    return { tag, status: route.response || route.replies ? 200 : 204, ...route };
  } catch (cause) {
    throw new Error(`${declared.method} ${declared.path}: ${(cause as Error).message}`, { cause });
  }
}
