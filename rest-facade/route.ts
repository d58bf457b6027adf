import type { Readable } from 'node:stream';
import type { Request } from 'express';
import type { TadaDocumentNode } from 'gql.tada';
import type { DocumentNode } from 'graphql';
import type { z } from 'zod';
import type { Settings } from '../src/platform/settings';
import type { Session } from './backend';

export const API_PREFIX = '/consumer/v1';

type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsOf<Rest> : never;

/** A response as GraphQL gives it: what is optional may be null, and is then left out. */
export type Answer<T> = T extends readonly (infer Item)[]
  ? Answer<Item>[]
  : T extends object
    ? { [K in keyof T]: undefined extends T[K] ? Answer<T[K]> | null : Answer<T[K]> }
    : T;

/** An answer that is not the route's JSON: a redirect, a feed, a file. */
export class Reply {
  constructor(
    readonly status: number,
    readonly headers: Record<string, string>,
    readonly body?: string | Buffer | Readable,
  ) {}
}

export interface Call<Path = string, Query = unknown, Body = unknown> {
  path: Record<string extends Path ? string : ParamsOf<Path>, string>;
  query: Query;
  body: Body;
  /** The body as it was sent, for an operation that verifies a signature. */
  rawBody: string;
  request: Request;
  session: Session;
  settings: Settings;
}

export type BodyFormat = 'json' | 'form' | 'multipart';

interface Spec<
  Path extends string,
  Query extends z.ZodType,
  Body extends z.ZodType,
  Result extends z.ZodType,
  Data,
  Variables,
> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: Path;
  /** Where the path is served: under `/consumer/v1` unless given. */
  base?: 'cdn' | 'root';
  summary: string;
  /** 200 if there is a response and 204 if not, unless given. */
  status?: number;
  /** Needs no credential. It is the operation's own declaration that decides; a test holds the two together. */
  public?: boolean | 'or signed in';
  /** What `example` needs. It is documented and tested here, and enforced by the operation. */
  permission?: string;
  /** The answer depends on nothing but the guild's own rows, so it can be cached until the guild is written to. */
  cached?: boolean;
  /** Its repeat under an `Idempotency-Key` comes from someone who is no longer a member, so the operation judges that. */
  deletesGuild?: boolean;

  query?: Query;
  /** Request headers that the route reads, with their meanings. */
  headers?: Record<string, string>;
  body?: Body;
  /** JSON unless given. A multipart body is left unread, for the operation to stream. */
  accepts?: BodyFormat[];
  /**
   * Takes a body of so many bytes, past the usual limit, without its nested lists. The operation is first run with an
   * empty body, which must do nothing, so that a caller whom it refuses is turned away unread.
   */
  largeBytes?: number;
  /** A request that succeeds, for the OpenAPI file and for the tests that walk the table. `{name}` stands for an id. */
  example?: { query?: Record<string, string>; body?: z.input<Body> };
  response?: Result;
  /** Answers other than JSON and errors, by status. */
  replies?: Record<number, { description: string; type?: string }>;
  /** Every refusal of the request's form also carries RFC 6749's `error`. */
  oauthErrors?: boolean;
  /** The REST names of input fields, where they are not the GraphQL names in snake case. */
  names?: Record<string, string>;

  document: TadaDocumentNode<Data, Variables>;
  variables?: (call: Call<Path, z.output<Query>, z.output<Body>>) => NoInfer<Variables>;
  /** Returning nothing answers 404. */
  answer?: (
    data: NoInfer<Data>,
    call: Call<Path, z.output<Query>, z.output<Body>>,
  ) => Answer<z.output<Result>> | Reply | Promise<Reply> | null | undefined;
}

export type Route = Omit<Spec<string, z.ZodType, z.ZodType, z.ZodType, unknown, object>, 'document'> & {
  status: number;
  document: DocumentNode;
};

/** Declares a route. It is served once a `*.routes.ts` file exports it in a table. */
export function route<
  Path extends string,
  Query extends z.ZodType,
  Body extends z.ZodType,
  Result extends z.ZodType,
  Data,
  Variables,
>(spec: Spec<Path, Query, Body, Result, Data, Variables>): Route {
  return { status: spec.response || spec.replies ? 200 : 204, ...spec } as unknown as Route;
}

export class RouteTable {
  constructor(
    /** The heading under which the routes are documented. */
    readonly tag: string,
    readonly routes: Route[],
  ) {}
}
