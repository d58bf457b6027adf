import { type ExecutionResult, GraphQLError } from 'graphql';
import { refusalOfDatabase } from '../../platform/database/refusals';
import { AppError } from '../../platform/errors';
import type { Log } from '../../platform/log';

/** A document that the schema does not accept. */
export class InvalidDocument extends Error {
  constructor(readonly errors: readonly GraphQLError[]) {
    super(errors.map(({ message }) => message).join(' '));
  }
}

function rootCause(error: unknown): unknown {
  const { originalError } = (error ?? {}) as { originalError?: unknown };
  return originalError ? rootCause(originalError) : error;
}

/** What the caller is told of an error. A fault of ours is logged, and masked. */
export function toAppError(error: unknown, log: Log): AppError {
  const cause = rootCause(error);
  if (cause instanceof AppError) return cause;
  const refusal = refusalOfDatabase(cause);
  if (refusal) {
    log.warn({ err: cause }, refusal.status === 503 ? 'the database is away' : 'the database is busy');
    return refusal;
  }
  // Without a path, the error arose before execution: it is in the document or its variables.
  const { path, locations, message } = (error ?? {}) as Partial<GraphQLError>;
  if (error instanceof InvalidDocument || (!path && (locations ?? error instanceof GraphQLError))) {
    return new AppError('VALIDATION_FAILED', String(message).slice(0, 1000));
  }
  log.error({ err: cause }, 'unexpected error');
  return new AppError('INTERNAL_ERROR', 'Something went wrong on our side. It has been logged.');
}

/** The compiler's errors only look like GraphQL's, so each is built anew. */
export function toGraphqlErrors(thrown: unknown, log: Log): GraphQLError[] {
  return (thrown instanceof InvalidDocument ? thrown.errors : [thrown]).map((error) => {
    const appError = toAppError(error, log);
    const { code, facts } = appError;
    const { path, locations } = (error ?? {}) as Partial<GraphQLError>;
    const rebuilt = new GraphQLError(appError.message, {
      path,
      originalError: appError,
      extensions: { code, ...facts },
    });
    return Object.assign(rebuilt, { locations: locations?.length ? locations : undefined });
  });
}

/** A result for a subscriber. An outage is thrown instead, so that what it was about is tried again. */
export function toResult({ data, errors }: ExecutionResult, log: Log): ExecutionResult {
  const presented = errors?.flatMap((error) => toGraphqlErrors(error, log));
  const outage = presented?.find(({ extensions }) => extensions.code === 'UNAVAILABLE');
  if (outage) throw outage;
  return { data, errors: presented };
}
