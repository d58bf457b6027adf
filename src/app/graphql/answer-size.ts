import { type ExecutionResult, GraphQLError } from 'graphql';
import { invalid } from '../../platform/errors';

/** Room for a page of the longest documents. */
export const MAX_CHARACTERS = 64_000_000;

function charactersIn(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  let sum = 0;
  if (Array.isArray(value)) for (const item of value) sum += charactersIn(item);
  else for (const key in value) sum += key.length + charactersIn((value as Record<string, unknown>)[key]);
  return sum;
}

/** Aliases can repeat one long text, which costs nothing until it is written out. Call this before that. */
export function withinSize(result: ExecutionResult): ExecutionResult {
  if (charactersIn([result.data, result.errors?.map(({ path }) => path)]) <= MAX_CHARACTERS) return result;
  const originalError = invalid(
    'query',
    `ran, but its answer is over ${MAX_CHARACTERS} characters; ask for less`,
  );
  return { errors: [new GraphQLError(originalError.message, { originalError })] };
}
