import { UnreachableError } from '../../client/errors';
import { type Operation, request, textOf } from '../../client/request';
import { endpoint } from './endpoint';
import { codeOf, UnansweredError } from './failures';
import { checkSession } from './session-check';
import { setTabUser, tabUser } from './tab-user';
import { withWriteKey } from './write-keys';

export { endpoint };

/** A summary by a language model is a read too. */
const READ_TIMEOUT_MS = 90_000;

/** A page that is being left hears no more, so that it does not set off for somewhere else. */
async function rethrow(error: unknown): Promise<never> {
  if (codeOf(error) === 'UNAUTHENTICATED' && (await checkSession())) await new Promise(() => undefined);
  throw error;
}

/** The first answer that holds `viewer { id }` settles whose tab this is. */
export async function read<Data, Variables>(
  query: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  const data = await request({ ...endpoint, timeoutMs: READ_TIMEOUT_MS }, query, variables).catch(rethrow);
  if (!tabUser()) setTabUser((data as { viewer?: { id?: string } }).viewer?.id);
  return data;
}

/** However often it is tried again, it is carried out once. One that is `repeatable`, such as a sign-in, runs each time. */
export async function write<Data, Variables>(
  mutation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  { repeatable = false } = {},
): Promise<Data> {
  const send = (idempotencyKey?: string) => request(endpoint, mutation, variables, { idempotencyKey });
  try {
    return await (repeatable ? send() : withWriteKey(textOf(mutation), variables, send));
  } catch (error) {
    if (!repeatable && error instanceof UnreachableError && error.code !== 'RATE_LIMITED')
      throw new UnansweredError(error.refusal, { cause: error });
    return rethrow(error);
  }
}
