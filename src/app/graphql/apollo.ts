import { ApolloServer, HeaderMap } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { ApolloServerPluginLandingPageLocalDefault } from '@apollo/server/plugin/landingPage/default';
import type { ExecutionResult, GraphQLError } from 'graphql';
import { errorHeaders } from '../../../rest-facade/send';
import type { Context } from '../../domain/kernel/context';
import { type AppError, ERROR_STATUS } from '../../platform/errors';
import type { Log } from '../../platform/log';
import { toGraphqlErrors } from './errors';
import { operationFrom, type Variables } from './operation';
import { MAX_TOKENS } from './operation-cost';
import { perform } from './perform';
import { theSchema } from './schema';

export interface HttpContext {
  ctx: Context;
  log: () => Log;
  idempotencyKey?: string;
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

function withStatus(error: GraphQLError, beforeExecution: boolean): GraphQLError {
  const cause = error.originalError as AppError;
  if (beforeExecution || REQUEST_FAILURES.has(cause.code)) {
    error.extensions.http = {
      status: cause.status,
      headers: new HeaderMap(Object.entries(errorHeaders(cause))),
    };
  }
  return error;
}

async function respond(
  { ctx, log, idempotencyKey }: HttpContext,
  query: string,
  name?: string,
  variables: Variables = {},
) {
  try {
    const result = await perform(ctx, operationFrom(query, name), variables, idempotencyKey);
    if (!result.errors) return result;
    const errors = result.errors.slice(0, 100).flatMap((error) => toGraphqlErrors(error, log()));
    return {
      data: result.data,
      errors: errors.map((error) => withStatus(error, false)),
    } satisfies ExecutionResult;
  } catch (error) {
    return { errors: toGraphqlErrors(error, log()).map((each) => withStatus(each, true)) };
  }
}

/** Apollo speaks HTTP and serves Sandbox. Execution is ours, handed over as a gateway's would be, so it can be compiled. */
export async function startApollo(log: Log): Promise<ApolloServer<HttpContext>> {
  const apollo = new ApolloServer<HttpContext>({
    gateway: {
      onSchemaLoadOrUpdate(listener) {
        listener({ apiSchema: theSchema(), coreSupergraphSdl: '' });
        return () => undefined;
      },
      load: () =>
        Promise.resolve({
          executor: ({ context, source, request }) =>
            respond(context as HttpContext, source, request.operationName, request.variables ?? undefined),
        }),
      stop: () => Promise.resolve(),
    },
    // `operationFrom` validates, after the limits that make validation safe to run.
    dangerouslyDisableValidation: true,
    parseOptions: { maxTokens: MAX_TOKENS },
    persistedQueries: false,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    logger: log,
    // Apollo has codes of its own for a request that it cannot read; ours are the same in both APIs.
    formatError: (error) =>
      String(error.extensions?.code) in ERROR_STATUS
        ? error
        : { ...error, extensions: { code: 'VALIDATION_FAILED' } },
    plugins: [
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
