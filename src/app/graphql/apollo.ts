import {
  ApolloServer,
  type ApolloServerPlugin,
  type GraphQLRequest,
  type GraphQLResponse,
  HeaderMap,
} from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { ApolloServerPluginLandingPageLocalDefault } from '@apollo/server/plugin/landingPage/default';
import {
  type DocumentNode,
  type FormattedExecutionResult,
  type GraphQLError,
  OperationTypeNode,
  parse,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { errorHeaders } from '../../../rest-facade/send';
import type { Context } from '../../domain/kernel/context';
import { type AppError, ERROR_STATUS, invalid } from '../../platform/errors';
import type { Log } from '../../platform/log';
import { jsonIfLarge } from './answer-size';
import { LONG_DOCUMENT, operationFrom } from './documents';
import { toGraphqlErrors } from './errors';
import type { CostBudget } from './operation-cost';
import { perform } from './perform';
import { theSchema } from './schema';

export interface HttpContext {
  ctx: Context;
  log: () => Log;
  idempotencyKey?: string;
  /** Shared by the operations of a batch. */
  budget?: CostBudget;
  /** Takes the text of an answer that is too large for Apollo to write. Apollo is then given none of its data. */
  takeLarge: (json: Buffer) => void;
}

export const SANDBOX_EXAMPLE = `# Sign in at / first, or put your API key in the Authorization header below.
query MyBoards {
  viewer {
    name
    guilds {
      id
      name
      tasks(first: 20, orderBy: DEADLINE) {
        nodes { number text deadline column { name } labels { name } assignees { name } }
        countsByColumn { column { name } count }
      }
    }
  }
}
`;

/** These concern the request as a whole, so they set its status. Other errors leave it at 200, beside any data. */
const REQUEST_FAILURES = new Set(['UNAUTHENTICATED', 'RATE_LIMITED', 'UNAVAILABLE']);

function answer(
  data: FormattedExecutionResult['data'],
  errors?: GraphQLError[],
  refused = false,
): GraphQLResponse {
  const causes = errors?.map(({ originalError }) => originalError as AppError) ?? [];
  const failure = causes.findLast(({ code }) => refused || REQUEST_FAILURES.has(code));
  const told = failure ?? causes.find(({ code }) => code === 'INSUFFICIENT_SCOPE');
  return {
    http: { status: failure?.status, headers: new HeaderMap(told && Object.entries(errorHeaders(told))) },
    body: { kind: 'single', singleResult: { data, errors: errors?.map((error) => error.toJSON()) } },
  };
}

function refuseMethod(kind: OperationTypeNode, log: Log): GraphQLResponse {
  const { body } = answer(
    undefined,
    toGraphqlErrors(invalid('query', `is a ${kind}, which GET cannot run`), log),
  );
  return { http: { status: 405, headers: new HeaderMap([['allow', 'POST']]) }, body };
}

async function respond(
  { ctx, log, idempotencyKey, budget, takeLarge }: HttpContext,
  query: string,
  { operationName, variables = {}, http }: GraphQLRequest,
): Promise<GraphQLResponse> {
  try {
    const operation = await operationFrom(query, operationName);
    const kind = operation.definition.operation;
    if (http?.method === 'GET' && kind !== OperationTypeNode.QUERY) return refuseMethod(kind, log());
    const { data, errors } = await perform(ctx, operation, variables, { idempotencyKey, budget });
    const presented = errors?.slice(0, 100).flatMap((error) => toGraphqlErrors(error, log()));
    const large = jsonIfLarge({ errors: presented, data });
    if (large) takeLarge(await large);
    return answer(large ? null : data, presented);
  } catch (error) {
    return answer(undefined, toGraphqlErrors(error, log()), true);
  }
}

/** Every operation is answered here, so that it is held to our limits, and can be compiled. */
const answering: ApolloServerPlugin<HttpContext> = {
  requestDidStart({ request }) {
    // Apollo takes the hash for text without looking.
    const persisted = request.extensions?.persistedQuery as { sha256Hash?: unknown } | null | undefined;
    if (typeof persisted?.sha256Hash === 'object') persisted.sha256Hash = '';
    return Promise.resolve({
      responseForOperation: ({ contextValue, source }) => respond(contextValue, source, request),
    });
  },
};

interface Store<Value> {
  get(key: string): Promise<Value | undefined>;
  set(key: string, value: Value): Promise<void>;
  delete(key: string): Promise<boolean>;
}

/** Apollo parses, validates and keeps no document of a client's, as this store claims to have them all. */
function placeholders(): Store<DocumentNode> {
  const placeholder = Promise.resolve(parse('{ __typename }'));
  return { get: () => placeholder, set: () => Promise.resolve(), delete: () => Promise.resolve(false) };
}

/** Anyone can add to it. A client whose query has been dropped, or is too long, sends its text again. */
function persistedQueries(): Store<string> {
  const bytesOf = (characters: number) => 400 + 2 * characters;
  const texts = new LRUCache<string, string>({
    maxSize: 4 * 1024 * 1024,
    maxEntrySize: bytesOf(LONG_DOCUMENT),
    sizeCalculation: ({ length }) => bytesOf(length),
  });
  return {
    get: (key) => Promise.resolve(texts.get(key)),
    // Copied, since a text that was cut from a URL keeps all of that alive.
    set: (key, text) => Promise.resolve(void texts.set(key, structuredClone(text))),
    delete: (key) => Promise.resolve(texts.delete(key)),
  };
}

const isKnownCode = (code: unknown) => String(code) in ERROR_STATUS || code === 'PERSISTED_QUERY_NOT_FOUND';

/** Apollo speaks GraphQL over HTTP, and serves Sandbox. */
export async function startApollo(log: Log): Promise<ApolloServer<HttpContext>> {
  const apollo = new ApolloServer<HttpContext>({
    schema: theSchema(),
    documentStore: placeholders(),
    persistedQueries: { cache: persistedQueries() },
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    logger: log,
    // Apollo's own adds a line break, which copies the whole text.
    stringifyResult: (result) => JSON.stringify(result),
    // Apollo has codes of its own for a request that it cannot read; ours are the same in both APIs.
    formatError: (error) =>
      isKnownCode(error.extensions?.code) ? error : { ...error, extensions: { code: 'VALIDATION_FAILED' } },
    plugins: [
      answering,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginLandingPageLocalDefault({
        document: SANDBOX_EXAMPLE,
        includeCookies: true,
        footer: false,
        embed: { runTelemetry: false, initialState: { pollForSchemaUpdates: false } },
      }),
    ],
  });
  await apollo.start();
  return apollo;
}
