import { parentPort } from 'node:worker_threads';
import { AppError } from '../../../platform/errors';
import type { Matches } from './cut-into-steps';
import { type Piece, type Plan, planImport, type PlanOptions } from './plan-import';

// The thread that `planner.ts` starts. It answers each question with one message.

export type Question =
  | { ask: 'summary'; bytes: Uint8Array; options: PlanOptions }
  | { ask: 'most assignees' | 'first piece'; matches: Matches }
  | { ask: 'next piece' };

export type Answer = { value: unknown } | { refusal: Pick<AppError, 'code' | 'message' | 'facts'> };

let plan: Plan | undefined;
let pieces: Iterator<Piece, undefined> | undefined;

async function answer(question: Question): Promise<unknown> {
  if (question.ask === 'summary') {
    plan = await planImport(question.bytes, question.options);
    return plan.summary;
  }
  if (question.ask === 'most assignees') return plan?.mostAssignees(question.matches);
  if (question.ask === 'first piece') pieces = plan?.pieces(question.matches);
  return pieces?.next().value;
}

const send = (message: Answer) => parentPort?.postMessage(message);

parentPort?.on('message', (question: Question) => {
  void answer(question).then(
    (value) => send({ value }),
    (error: unknown) => {
      // Anything else ends the thread, which is how its starter hears of it.
      if (!(error instanceof AppError)) throw error;
      send({ refusal: { code: error.code, message: error.message, facts: error.facts } });
    },
  );
});
