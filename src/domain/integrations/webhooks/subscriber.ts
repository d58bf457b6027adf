import type { Change } from '../../../../entities/change';
import { typesMatching } from '../../../../entities/change-catalogue';
import type { Row } from '../../../../entities/columns';
import type { WebhookEvent } from '../../../../entities/webhook';
import type { WebhookSubscription } from '../../../../entities/webhook-subscription';
import { MB } from '../../../platform/weight';
import { isInAudience } from '../../kernel/audience';
import { Context } from '../../kernel/context';
import { findLiveCredentials } from '../../kernel/credentials.sql';
import { MemoryAccount } from '../../kernel/memory/memory-account';
import { readAsMembers } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { disabledAmong } from './setters';

// A subscription reads as its maker: once when a change is queued for it, and again at each attempt.

const MAX_PAYLOAD_BYTES = 16 * MB;

/** Faults of the moment. Sent on, their nulls would tell the receiver that the record is gone. */
const PASSING_FAULTS: unknown[] = ['RATE_LIMITED', 'INTERNAL_ERROR'];

export class UnansweredSelection extends Error {
  constructor() {
    super('The server could not answer the selection, so nothing was sent.');
  }
}

type Wants = (change: Row<Change>) => boolean;

/** Gives, for any of the subscriptions, which changes it is to be told of as its maker's rights now stand. */
export async function wishesOf(system: Reader, subscriptions: Row<WebhookSubscription>[]) {
  const makerIds = [...new Set(subscriptions.map(({ creatorId }) => creatorId))];
  const makers = await readAsMembers(system, makerIds);
  for (const id of await disabledAmong(system, makerIds)) makers.delete(id);
  const grantIds = subscriptions.flatMap(({ grantId }) => grantId ?? []);
  const live =
    grantIds.length > 0 ? await findLiveCredentials(system.sql, `{${grantIds.join()}}`, system.ctx.now) : [];

  return ({ creatorId, grantId, eventTypes, projectId, startsAfter }: Row<WebhookSubscription>): Wants => {
    const hasLapsed = grantId && !live.some(({ id }) => id === grantId);
    const access = hasLapsed ? undefined : makers.get(creatorId)?.access;
    if (!access || (projectId && !access.can('VIEW_TASKS', projectId))) return () => false;
    const types = new Set((eventTypes.length > 0 ? eventTypes : ['*']).flatMap(typesMatching));
    return (change) =>
      change.seq > startsAfter &&
      types.has(change.type) &&
      (!projectId || projectId === change.projectId || projectId === change.previousProjectId) &&
      isInAudience(change.audience, access.tokens, creatorId);
  };
}

/** The body of a delivery, with the subscription's selection run now. */
export async function payloadFor(
  { services, guildId }: Reader,
  { id, creatorId, selection }: Row<WebhookSubscription>,
  { type, timestamp, data, change }: WebhookEvent,
): Promise<object> {
  if (!change) return { type, timestamp, data };
  // Like an app that may only read this guild, and whose requests are not counted.
  const ctx = new Context(
    services,
    { address: 'webhook' },
    {
      credentialId: id,
      parentId: null,
      kind: 'ACCESS_TOKEN',
      expiresAt: null,
      userId: creatorId,
      isOperator: false,
      scopes: ['read'],
      boundGuildId: guildId,
      usage: { hour: '', hourly: 0, month: '', monthly: 0 },
    },
  );
  const memory = (ctx.memory = new MemoryAccount(services.memory, {
    most: MAX_PAYLOAD_BYTES,
    streamOf: guildId,
  }));
  try {
    const answer = await services.selections.run(ctx, change, selection);
    if (answer.errors?.some(({ extensions }) => PASSING_FAULTS.includes(extensions.code)))
      throw new UnansweredSelection();
    return { type, timestamp, ...answer };
  } finally {
    memory.close();
  }
}
