import { setTimeout as pause } from 'node:timers/promises';
import { SECOND } from '../../../platform/clock';
import { digest } from '../../../platform/secrets';
import { Context, unauthenticated } from '../../kernel/context';
import { findLiveCredentials } from '../../kernel/credentials.sql';
import { MemoryAccount } from '../../kernel/memory/memory-account';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { Payload, Sink } from '../../kernel/streams/subscriber';

/** Covers a lost wake-up, and what has only gone out of sight. */
const POLL_MS = 30 * SECOND;
/** Lets a burst of notifications be sent as one. */
const REST_MS = 100;

const topicOf = (guildId: string, userId: string) =>
  `/${digest(`inbox ${guildId} ${userId}`).slice(0, 22)}` as const;

/** Comes after the commit that changed them. */
export function announceInboxes({ services, guildId }: Reader, userIds: string[]): void {
  for (const userId of userIds) services.wakeUps.announceTopic(topicOf(guildId, userId));
}

/** Runs the subscription's selection afresh. Throws once the caller may no longer read the guild. */
async function render({ services, caller }: Context, guildId: string, sink: Sink): Promise<Payload> {
  const ctx = new Context(services, { address: 'stream' }, caller);
  const memory = (ctx.memory = new MemoryAccount(services.memory, { streamOf: guildId }));
  try {
    await read(ctx, guildId);
    const payload = await sink.render({}, ctx);
    if (
      (await findLiveCredentials(services.db.of(guildId), `{${caller.credentialId}}`, ctx.now)).length === 0
    )
      throw unauthenticated('The credential has ended.');
    return payload;
  } finally {
    memory.close();
  }
}

/**
 * Sends the inbox as it stands, and again whenever the answer would differ. So a client that reconnects has missed
 * nothing. Like `streamChanges`, it writes to the request's sink and yields nothing.
 */
// eslint-disable-next-line require-yield -- as above
export async function* followInbox(ctx: Context, guildId: string): AsyncGenerator<never> {
  const { sink } = ctx.origin;
  if (!sink) throw new Error('A subscription was started without a sink.');
  const { wakeUps } = ctx.services;
  const topic = topicOf(guildId, ctx.caller.userId);
  let wake = (): void => undefined;
  const onWake = () => wake();
  wakeUps.on(topic, onWake).on('missed', onWake);
  sink.signal.addEventListener('abort', onWake);
  const poll = setInterval(onWake, POLL_MS);
  try {
    for (let sent: string | undefined; !sink.signal.aborted;) {
      // Made before the read, so that a wake-up during it is not lost.
      const woken = new Promise<void>((resolve) => (wake = resolve));
      // A client that is not reading is sent how things stand at a later turn.
      const payload = sink.isCongested() ? undefined : await render(ctx, guildId, sink);
      if (payload && digest(payload) !== sent && !sink.signal.aborted) {
        sink.send(payload);
        sent = digest(payload);
      }
      await Promise.all([woken, pause(REST_MS)]);
    }
  } finally {
    clearInterval(poll);
    wakeUps.off(topic, onWake).off('missed', onWake);
  }
}
