import { assertObjectType, getNamedType, isLeafType } from 'graphql';
import { type ChangeKind, meaningOf } from '../../../entities/change-catalogue';
import type { Selections } from '../../domain/kernel/services';
import { CHANGED_RECORDS } from '../../domain/workflows/changed-records';
import { AppError, invalid } from '../../platform/errors';
import { operationFrom } from './documents';
import { InvalidDocument, toResult } from './errors';
import { theSchema } from './schema';

const OF_THE_CHANGE = `cursor type entityType action entityId title projectId actorId actorName source at
  fields { field from to fromLabel toLabel withheld }`;

/** Fields with a resolver that are plain all the same. Others may be secret, as a guild's keys are, or costly. */
const RESOLVED_YET_PLAIN =
  /^(name|text|description|content|url|parentId|dependencyIds|creatorName|authorName|shared)$/;
const PARTS: Record<string, string> = {
  Task: 'subtasks { id text done }',
  Project: 'columns { id name status }',
};

function defaultSelection(kind: ChangeKind): string {
  const [name] = CHANGED_RECORDS[kind] ?? [];
  if (!name) return `${OF_THE_CHANGE} node { __typename }`;
  const plain = Object.values(assertObjectType(theSchema().getType(name)).getFields())
    .filter(
      (field) =>
        isLeafType(getNamedType(field.type)) && (!field.resolve || RESOLVED_YET_PLAIN.test(field.name)),
    )
    .map((field) => field.name)
    // Another member's webhook has a URL that is not for this one's receiver.
    .filter((field) => name !== 'Webhook' || field !== 'url');
  return `${OF_THE_CHANGE} node { __typename ... on ${name} { ${plain.join(' ')} ${PARTS[name] ?? ''} } }`;
}

/** As a subscription, whose rules allow no second operation or root field to be slipped in. */
function operationFor(selection: string) {
  const set = selection.trimStart().startsWith('{') ? selection : `{ ${selection}\n}`;
  return operationFrom(`subscription { changes(guildId: "") ${set}\n}`);
}

export const selections: Selections = {
  async check(selection) {
    try {
      (await operationFor(selection)).check({});
    } catch (error) {
      const isTheirs =
        error instanceof InvalidDocument || (error instanceof AppError && error.status === 400);
      if (!isTheirs) throw error;
      throw invalid(
        'selection',
        `must be a valid selection on Change: ${error.message.slice(0, 500).replace(/\.$/, '')}`,
      );
    }
  },

  async run(ctx, change, selection) {
    const operation = await operationFor(selection ?? defaultSelection(meaningOf(change).kind));
    const { data, errors } = toResult(await operation.run(ctx, {}, change), ctx.services.log);
    return { data: data?.changes ?? null, errors };
  },
};
