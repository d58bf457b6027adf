import type { Readable } from 'node:stream';
import type { Request } from 'express';
import type { TadaDocumentNode } from 'gql.tada';
import type { DocumentNode } from 'graphql';
import type { z } from 'zod';
import type { Settings } from '../src/platform/settings';
import type { Session } from './backend';
import type { FieldCall } from './graphql';
import type { Tag } from './tags';

export const API_PREFIX = '/consumer/v1';
export const GUILD = '/guilds/{guildId}';
export const PROJECT = `${GUILD}/projects/{projectId}`;

type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsOf<Rest> : never;

export const parametersIn = (path: string) => path.match(/(?<=\{)\w+/g) ?? ([] as string[]);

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

export interface Call<Path = string, Fields = unknown> {
  path: Record<string extends Path ? string : ParamsOf<Path>, string>;
  /** The query string's and the body's fields as they were read, under their REST names. */
  fields: Fields & Record<string, unknown>;
  /** The body as it was sent, for an operation that verifies a signature. */
  rawBody: string;
  request: Request;
  session: Session;
  settings: Settings;
}

export type BodyFormat = 'json' | 'form' | 'multipart';

interface Heading {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  summary: string;
}

/** What no document can tell of a route. */
interface Facts {
  /** Where the path is served: under `/consumer/v1` unless given. */
  base?: 'cdn' | 'root';
  /** 200 if there is a response and 204 if not, unless given. */
  status?: number;
  /** Needs no credential. It is the operation's own declaration that decides; a test holds the two together. */
  public?: boolean | 'or signed in';
  /** What `example` needs. It is documented and tested here, and enforced by the operation. */
  permission?: string;
  /** A write that needs the scope `read` as well. Like `permission`, it is the operation that enforces this. */
  alsoReads?: boolean;
  /** The answer depends on nothing but the guild's own rows, so it can be cached until the guild is written to. */
  cached?: boolean;
  /** The record has a `version`. Its ETag names that, and `If-Match` stands for `expected_version`. */
  versioned?: boolean;
  /** Its repeat under an `Idempotency-Key` comes from someone who is no longer a member, so the operation judges that. */
  deletesGuild?: boolean;
  /** Request headers that the route reads, with their meanings. */
  headers?: Record<string, string>;
  /** It may be called with no body at all. */
  bodyIsOptional?: boolean;
  /** JSON unless given. An `Upload` makes it multipart, and is left unread for the operation to stream. */
  accepts?: BodyFormat[];
  /** Beside an upload, its form takes the fields of the query string. */
  queryInForm?: boolean;
  /**
   * Takes a body of so many bytes, past the usual limit, without its nested lists. The operation is first run with an
   * empty body, which must do nothing, so that a caller whom it refuses is turned away unread.
   */
  largeBytes?: number;
  /** A request that succeeds, for the OpenAPI file and for the tests that walk the table. `{name}` stands for an id. */
  example?: { query?: Record<string, string>; body?: object };
  /** Answers other than JSON and errors, by status. */
  replies?: Record<number, { description: string; type?: string }>;
  /** Every refusal of the request's form also carries RFC 6749's `error`. */
  oauthErrors?: boolean;
  /** REST names by GraphQL name, where they are neither the answer's nor the same in snake case. */
  names?: Record<string, string>;
}

type CallOf<Path, Reads extends z.ZodRawShape, Body> = Call<Path, z.output<z.ZodObject<Reads>> & Body>;

/**
 * The request and the response follow from `document`. A request has the required arguments, the fields of `input`
 * that the answer shows, and a list's paging. Everything else here says where the wire differs from that.
 */
interface Spec<
  Path,
  Reads extends z.ZodRawShape,
  Body,
  Result extends z.ZodType,
  Data,
  Variables,
> extends Facts {
  document: FieldCall<Data> | TadaDocumentNode<Data, Variables>;
  /** More arguments or input fields, by GraphQL name, for the query string. */
  query?: readonly string[];
  /** A list in the query string may be given many times, instead of once. */
  repeats?: boolean;
  /** The same for the body, also beside the query string; or the whole body, if `variables` makes the operation's of it. */
  body?: readonly string[] | z.ZodType<Body>;
  /** REST names of fields that GraphQL does not require. */
  required?: readonly string[];
  /** Several REST names for one GraphQL name. Of those that are sent, the last counts. */
  aliases?: Record<string, string[]>;
  /** By REST name, fields that are not read as their type says, or that GraphQL does not have. */
  reads?: Reads;
  /** Variables that are no field of the request. */
  variables?: NoInfer<{ [K in keyof Variables]?: (call: CallOf<Path, Reads, Body>) => Variables[K] }>;
  /** The answer's key for a list or a scalar. A list's is its field's name unless given. */
  wrap?: string;
  /** Makes the answer by hand, as `response` and `replies` describe it. Returning nothing answers 404. */
  answer?: (
    data: NoInfer<Data>,
    call: NoInfer<CallOf<Path, Reads, Body>>,
  ) => Answer<z.output<Result>> | Reply | Promise<Reply> | null | undefined;
  response?: Result;
  /** When this holds, the answer is a 201. */
  created?: (data: NoInfer<Data>) => boolean;
}

/** A route as its table declares it. */
export interface DeclaredRoute
  extends
    Heading,
    Omit<Spec<string, Record<string, z.ZodType>, unknown, z.ZodType, unknown, object>, 'document'> {
  document: FieldCall | DocumentNode;
  variables?: Record<string, (call: Call) => unknown>;
}

/** A route as it is served and documented, with all that follows from the schema. */
export interface Route extends Heading, Facts {
  tag: Tag;
  status: number;
  document: DocumentNode;
  /** What each parameter of the path means. */
  parameters: Record<string, string | undefined>;
  query?: z.ZodType<object>;
  body?: z.ZodType<object>;
  variables: (call: Call) => object;
  response?: z.ZodType;
  answer?: (data: unknown, call: Call) => unknown;
  created?: (data: unknown) => boolean;
}

const declare =
  (method: Heading['method']) =>
  <
    Path extends string,
    Result extends z.ZodType,
    Data,
    Body,
    Reads extends z.ZodRawShape = Record<never, never>,
    Variables = Record<string, unknown>,
  >(
    path: Path,
    summary: string,
    spec: Spec<Path, Reads, Body, Result, Data, Variables>,
  ) =>
    ({ method, path, summary, ...spec }) as unknown as DeclaredRoute;

/** Declares a route. It is served once a `*.routes.ts` file exports it in a table. */
export const route = {
  get: declare('GET'),
  post: declare('POST'),
  put: declare('PUT'),
  patch: declare('PATCH'),
  delete: declare('DELETE'),
};

export class RouteTable {
  constructor(
    /** The heading under which the routes are documented. */
    readonly tag: Tag,
    readonly routes: DeclaredRoute[],
  ) {}
}
