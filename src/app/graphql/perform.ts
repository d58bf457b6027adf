import { type ExecutionResult, OperationTypeNode } from 'graphql';
import type { Context } from '../../domain/kernel/context';
import { Idempotency } from '../../domain/kernel/idempotency';
import { invalid } from '../../platform/errors';
import type { Operation } from './operation';
import type { CostBudget } from './operation-cost';
import type { Variables } from './variables';

/** Runs a query or a mutation, for any transport. Errors come back as the executor made them. */
export async function perform(
  ctx: Context,
  operation: Operation,
  variables: Variables,
  idempotencyKey?: string,
  budget?: CostBudget,
): Promise<ExecutionResult> {
  ctx.memory?.admit(ctx.origin);
  const kind = operation.definition.operation;
  if (kind === OperationTypeNode.SUBSCRIPTION)
    throw invalid('query', 'is a subscription, which needs a WebSocket');
  operation.check(variables, budget);
  if (idempotencyKey === undefined || kind === OperationTypeNode.QUERY) return operation.run(ctx, variables);

  if (operation.rootFieldCount > 1)
    throw invalid('Idempotency-Key', 'covers one mutation field, and this request has more');
  const idempotency = (ctx.idempotency = new Idempotency(idempotencyKey, [operation.text, variables]));
  const result = await operation.run(ctx, variables);
  const data = await idempotency.keepAnswer(ctx, result.errors ? undefined : (result.data ?? undefined));
  return data ? { data } : result;
}
