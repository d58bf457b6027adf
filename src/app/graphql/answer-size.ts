import { type ExecutionResult, GraphQLError } from 'graphql';
import type { Context } from '../../domain/kernel/context';
import { type AppError, invalid } from '../../platform/errors';
import { charactersIn, charactersInLarge, largeJson, ONE_GO } from '../../platform/large-json';

/** Room for a page of the longest documents. */
export const MAX_CHARACTERS = 64_000_000;

const refused = (originalError: AppError): ExecutionResult => ({
  errors: [new GraphQLError(originalError.message, { originalError })],
});

type Execution = ExecutionResult | Promise<ExecutionResult>;

/** The execution's result, or the refusal as soon as the node's read budget stops it. */
export function unlessRefused({ memory }: Context, execute: () => Execution): Execution {
  if (!memory) return execute();
  return new Promise((resolve, reject) => {
    memory.onRefusal((refusal) => resolve(refused(refusal)));
    if (!memory.refusal) Promise.resolve(execute()).then(resolve, reject);
  });
}

const largeData = new WeakSet<object>();

/** Aliases can repeat one long text, which costs nothing until it is written out. Call this before that. */
export function withinSize(
  ctx: Context,
  result: ExecutionResult,
): ExecutionResult | Promise<ExecutionResult> {
  const parts = [result.data, result.errors?.map(({ path }) => path)];
  if (charactersIn(parts, ONE_GO) <= ONE_GO) return result;
  return charactersInLarge(parts, MAX_CHARACTERS)
    .then(async (characters) => {
      if (characters > MAX_CHARACTERS)
        throw invalid('query', `ran, but its answer is over ${MAX_CHARACTERS} characters; ask for less`);
      await ctx.memory?.takeUpTo(characters);
      if (result.data) largeData.add(result.data);
      return result;
    })
    .catch(refused);
}

/** An answer's JSON, if `withinSize` found it too large to write at one go. */
export const jsonIfLarge = (answer: {
  data?: object | null;
  errors?: unknown;
}): Promise<Buffer> | undefined =>
  answer.data && largeData.has(answer.data) ? largeJson(answer) : undefined;
