import {
  type DocumentNode,
  getNamedType,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  isInputObjectType,
  isLeafType,
  isObjectType,
  isRequiredArgument,
  Kind,
  type OperationTypeNode,
  parse,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import type { FieldCall } from '../graphql';
import { type DeclaredRoute, parametersIn } from '../route';
import { PAGING } from '../wire/paging';

export type Field = GraphQLField<unknown, unknown>;

export function fieldOf(type: GraphQLNamedType | null | undefined, name: string): Field {
  const field = isObjectType(type) && type.getFields()[name];
  if (!field) throw new Error(`${type?.name} has no field ${name}.`);
  return field;
}

/** The fields that a call goes through, from the root. */
export function fieldsAlong(schema: GraphQLSchema, { operation, steps }: FieldCall): Field[] {
  let type: GraphQLNamedType | null | undefined = schema.getRootType(operation as OperationTypeNode);
  return steps.map((name) => {
    const field = fieldOf(type, name);
    type = getNamedType(field.type);
    return field;
  });
}

/** Whether the field gives a page, of which the fragment selects a node. */
export function isPaged(field: Field, { fragment }: FieldCall): boolean {
  const { name } = getNamedType(field.type);
  const [own] = fragment?.definitions ?? [];
  const selectsFrom = own?.kind === Kind.FRAGMENT_DEFINITION && own.typeCondition.name.value;
  return name.endsWith('Connection') && selectsFrom !== name;
}

/** Each variable of a document, with the argument that it is given to. */
export function variablesIn(schema: GraphQLSchema, document: DocumentNode): Map<string, GraphQLArgument> {
  const variables = new Map<string, GraphQLArgument>();
  const typeInfo = new TypeInfo(schema);
  const visitor = visitWithTypeInfo(typeInfo, {
    Variable({ name }) {
      const argument = typeInfo.getArgument();
      if (argument) variables.set(name.value, argument);
    },
  });
  visit(document, visitor);
  return variables;
}

/** The GraphQL names of the optional arguments and input fields that a route lists. */
export const listedIn = ({ query = [], body }: DeclaredRoute): string[] => [
  ...query,
  ...(Array.isArray(body) ? (body as string[]) : []),
];

/** The path's parameter of the argument's name; for a required `id` or `token`, the last free one that ends so. */
function parameterFor(argument: GraphQLArgument, field: Field, free: Set<string>): string | undefined {
  const name = argument.name === 'id' && free.has(`${field.name}Id`) ? `${field.name}Id` : argument.name;
  if (free.has(name)) return name;
  if (!isRequiredArgument(argument)) return undefined;
  return [...free]
    .filter((parameter) => !field.args.some((other) => other.name === parameter))
    .findLast((parameter) => parameter.replace('_', '').toLowerCase().endsWith(name.toLowerCase()));
}

/** Writes out a call: each argument that the path, the request or the route can fill gets a variable. */
export function documentOf(schema: GraphQLSchema, route: DeclaredRoute, call: FieldCall): DocumentNode {
  const fields = fieldsAlong(schema, call);
  const last = fields.at(-1) as Field;
  const paged = isPaged(last, call);
  const free = new Set(parametersIn(route.path));
  const wanted = ['input', ...listedIn(route), ...Object.keys({ ...route.variables, ...(paged && PAGING) })];

  function argumentText(argument: GraphQLArgument, field: Field): string[] {
    const parameter = parameterFor(argument, field, free);
    if (parameter) free.delete(parameter);
    const type = getNamedType(argument.type);
    const names = [argument.name, ...(isInputObjectType(type) ? Object.keys(type.getFields()) : [])];
    const isGiven =
      parameter ?? (isRequiredArgument(argument) || names.some((name) => wanted.includes(name)));
    return isGiven ? [`${argument.name}: $${parameter ?? argument.name}`] : [];
  }
  const calls = fields.map(
    (field) => field.name + inBrackets(field.args.flatMap((one) => argumentText(one, field))),
  );
  // One that is left out would find a record under any parent, unless the route's own variables pass it on.
  if (free.size > 0 && !route.variables) throw new Error(`No argument takes {${[...free].join()}}.`);

  const fragments = call.fragment?.definitions ?? [];
  const [own] = fragments;
  const picked = own?.kind === Kind.FRAGMENT_DEFINITION ? `...${own.name.value}` : '__typename';
  const selection = paged ? `{ nodes { ${picked} } pageInfo { hasNextPage endCursor } }` : `{ ${picked} }`;
  const body = calls.reduceRight(
    (inner, text) => `{ ${text} ${inner} }`,
    isLeafType(getNamedType(last.type)) ? '' : selection,
  );
  const name = route.summary
    .replace(/'/g, '')
    .replace(/(?:^|\W+)(\w)/g, (_, letter: string) => letter.toUpperCase());
  const withVariables = (declared: string[]): DocumentNode => ({
    kind: Kind.DOCUMENT,
    definitions: [
      ...parse(`${call.operation} ${name}${inBrackets(declared)} ${body}`).definitions,
      ...fragments,
    ],
  });
  const variables = [...variablesIn(schema, withVariables([]))];
  return withVariables(variables.map(([variable, { type }]) => `$${variable}: ${String(type)}`));
}

const inBrackets = (items: string[]) => (items.length > 0 ? `(${items.join(', ')})` : '');
