import { assertLeafType, getNamedType, getNullableType, type GraphQLSchema, isListType } from 'graphql';
import { z } from 'zod';
import type { FieldCall } from '../graphql';
import type { Call, DeclaredRoute, Route } from '../route';
import { snakeCase } from '../wire/names';
import { nextCursor, nextCursorOf, type PageInfo } from '../wire/paging';
import { spellingOf } from '../wire/types';
import { type Field, fieldOf, fieldsAlong, isPaged } from './document';
import { FragmentShapes, type Shape, shapeOfType } from './shape';

/** The whole answer: a list or a scalar is wrapped in an object, and a page says how to go on. */
function answerShape(schema: GraphQLSchema, { wrap }: DeclaredRoute, call: FieldCall): Shape | undefined {
  if (call.operation === 'mutation' && !call.fragment && !wrap) return undefined;
  const field = fieldsAlong(schema, call).at(-1) as Field;
  const paged = isPaged(field, call);
  const { type } = paged ? fieldOf(getNamedType(field.type), 'nodes') : field;
  const leaf = () => spellingOf(assertLeafType(getNamedType(type)));
  const item = call.fragment
    ? new FragmentShapes(schema, call.fragment).shape()
    : { schema: leaf().out, of: leaf().of };
  const { schema: inner, of = (value: unknown) => value } = shapeOfType(type, item);

  const key = wrap ?? (isListType(getNullableType(type)) ? snakeCase(field.name) : undefined);
  if (!key) return { schema: inner, of };
  const wrapped = z.object({ [key]: inner.describe(field.description ?? '') });
  if (!paged) return { schema: wrapped, of: (value: never) => ({ [key]: of(value) }) };
  return {
    schema: wrapped.extend({ next_cursor: nextCursor }),
    of: (page: { nodes: never; pageInfo: PageInfo }) => ({
      [key]: of(page.nodes),
      next_cursor: nextCursorOf(page.pageInfo),
    }),
  };
}

/** A call's answer is made of its last field's value. A null on the way there answers 404. */
export function responseOf(
  schema: GraphQLSchema,
  route: DeclaredRoute,
  call: FieldCall,
): Pick<Route, 'response' | 'answer' | 'created'> {
  const derived = route.answer ? undefined : answerShape(schema, route, call);
  const make = (route.answer ?? derived?.of) as Route['answer'];
  const valueIn = (data: unknown) =>
    call.steps.reduce((value, step) => (value as Record<string, unknown> | null)?.[step] ?? null, data);
  function answer(data: unknown, request: Call) {
    const value = valueIn(data);
    return value === null ? undefined : make?.(value, request);
  }
  const { created } = route;
  return {
    response: route.response ?? derived?.schema,
    answer: make && answer,
    created: created && ((data) => created(valueIn(data))),
  };
}
