import { type ExecutionResult, OperationTypeNode } from 'graphql';
import type { Context } from '../../domain/kernel/context';
import { Idempotency } from '../../domain/kernel/idempotency';
import { invalid } from '../../platform/errors';
import { digest } from '../../platform/secrets';
import type { Operation } from './operation';
import type { CostBudget } from './operation-cost';
import type { Variables } from './variables';

interface Options {
  idempotencyKey?: string;
  budget?: CostBudget;
  /** The REST route that runs it. That, unlike its document, stays the same from release to release. */
  route?: string;
}

/** Runs a query or a mutation, for any transport. Errors come back as the executor made them. */
export async function perform(
  ctx: Context,
  operation: Operation,
  variables: Variables,
  { idempotencyKey, budget, route }: Options = {},
): Promise<ExecutionResult> {
  ctx.memory?.admit(ctx.origin);
  const kind = operation.definition.operation;
  if (kind === OperationTypeNode.SUBSCRIPTION)
    throw invalid('query', 'is a subscription, which needs a WebSocket');
  operation.check(variables, budget);
  if (idempotencyKey === undefined || kind === OperationTypeNode.QUERY) return operation.run(ctx, variables);

  const [field, ...others] = operation.rootFields;
  if (others.length > 0)
    throw invalid('Idempotency-Key', 'covers one mutation field, and this request has more');
  const answering = { document: digest(operation.text), field: route && field };
  const idempotency = (ctx.idempotency = new Idempotency(
    idempotencyKey,
    [route ?? operation.text, variables],
    answering,
  ));
  const result = await operation.run(ctx, variables);
  const data = await idempotency.keepAnswer(ctx, result.errors ? undefined : (result.data ?? undefined));
  return data ? { data } : result;
}
