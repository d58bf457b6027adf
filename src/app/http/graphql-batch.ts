import { setImmediate } from 'node:timers/promises';
import { invalid } from '../../platform/errors';
import { MAX_CHARACTERS } from '../graphql/answer-size';
import { CostBudget } from '../graphql/operation-cost';

const MAX_OPERATIONS = 100;

export interface Answer {
  status: number;
  headers: Map<string, string>;
  text: string | Buffer;
}

function refusal(problem: string): string {
  const { code, message, facts } = invalid('query', problem);
  return JSON.stringify({ errors: [{ message, extensions: { code, ...facts } }] });
}

/**
 * Answers a list of operations, one after another. Each is a request of its own, but for the cost and the size of the
 * answer, which they share. Apollo's own batching would run them all at once, and fail them all for one.
 */
export async function answerBatch(
  operations: unknown[],
  answerOne: (operation: unknown, budget: CostBudget) => Promise<Answer>,
): Promise<Answer> {
  if (operations.length === 0 || operations.length > MAX_OPERATIONS)
    throw invalid('body', `must list 1 to ${MAX_OPERATIONS} operations`);
  const budget = new CostBudget();
  const tooLong = `its batch's answer is over ${MAX_CHARACTERS} characters; ask for less`;
  const headers = new Map<string, string>();
  const statuses = new Set<number>();
  const texts: Answer['text'][] = [];
  let characters = 0;

  for (const operation of operations) {
    if (characters > MAX_CHARACTERS) {
      texts.push(refusal(`did not run, since ${tooLong}`));
      continue;
    }
    const answer = await answerOne(operation, budget);
    characters += answer.text.length;
    texts.push(
      characters > MAX_CHARACTERS && texts.length > 0 ? refusal(`ran, but ${tooLong}`) : answer.text,
    );
    statuses.add(answer.status);
    for (const [name, value] of answer.headers) headers.set(name, value);
    // An operation that reads nothing from the database never lets the loop turn.
    await setImmediate();
  }
  // A client takes any other status for the failure of the whole batch.
  const [shared = 200] = statuses.size === 1 ? statuses : [];
  const parts = [...texts.flatMap((text, index) => [index ? ',' : '[', text]), ']'];
  const text = Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)));
  return { status: shared === 400 ? 200 : shared, headers, text };
}
