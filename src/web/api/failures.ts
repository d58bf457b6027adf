import { CombinedGraphQLErrors, ServerError, ServerParseError } from '@apollo/client';
import type { GraphQLFormattedError } from 'graphql';

/** The service's own word on a failure: over HTTP, or as the list that ends a subscription. */
function refusalOf(error: unknown): GraphQLFormattedError | undefined {
  if (CombinedGraphQLErrors.is(error)) return error.errors[0];
  return Array.isArray(error) ? (error[0] as GraphQLFormattedError) : undefined;
}

export const codeOf = (error: unknown) => refusalOf(error)?.extensions?.code as string | undefined;

/** What to tell the person. */
export function messageOf(error: unknown): string {
  const isNetwork =
    error instanceof TypeError ||
    error instanceof DOMException ||
    ServerError.is(error) ||
    ServerParseError.is(error);
  const message = refusalOf(error)?.message ?? (error instanceof Error && !isNetwork && error.message);
  return message
    ? message.charAt(0).toUpperCase() + message.slice(1)
    : 'The server could not be reached. Check your connection and try again.';
}
