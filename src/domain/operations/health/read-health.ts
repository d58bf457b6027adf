import type { Row } from '../../../../entities/columns';
import {
  HEALTH_CATEGORIES,
  HEALTH_SEVERITIES,
  HealthEvent,
  HealthItem,
  type HealthSeverity,
} from '../../../../entities/health';
import { isUuid } from '../../../platform/ids';
import { decodeCursor, encodeCursor, pageOf, type PageRequest, pageSize } from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import { described, type DescribedItem, HEALTH_CODES } from './catalogue';
import { refreshHealth } from './refresh';

/** Whoever asks. */
export async function catchUp({ services, guildId }: Reader): Promise<void> {
  // The first may only join a flush that began before the latest requests were counted.
  await services.meter.flush();
  await services.meter.flush();
  await refreshHealth(services, guildId);
}

const refreshes = new WeakMap<Reader, Promise<void>>();

/** Has the guild's conditions looked at, so that what is read next is true. An operation's fields share one look. */
export function lookAtHealth(reader: Reader): Promise<void> {
  reader.require('VIEW_WORKSPACE_HEALTH');
  const looking = refreshes.get(reader) ?? catchUp(reader);
  refreshes.set(reader, looking);
  return looking;
}

const rankOf = ({ severity }: DescribedItem) => HEALTH_SEVERITIES.indexOf(severity);

export async function healthOf(reader: Reader) {
  await lookAtHealth(reader);
  const open = await reader.all(HealthItem, { state: { $ne: 'RESOLVED' }, code: { $in: HEALTH_CODES } });
  const items = open.map(described).sort((a, b) => rankOf(a) - rankOf(b));
  const active = items.filter(({ state }) => state === 'ACTIVE');
  const count = (wanted: HealthSeverity) => active.filter(({ severity }) => severity === wanted).length;
  return {
    categories: HEALTH_CATEGORIES.map((category) => ({
      category,
      items: active.filter((item) => item.category === category),
    })).filter((group) => group.items.length > 0),
    counts: { warning: count('WARNING'), critical: count('CRITICAL') },
    ignored: items.filter(({ state }) => state !== 'ACTIVE'),
  };
}

export const healthItemsByIds = async (reader: Reader, ids: string[]) =>
  (await reader.byIds(HealthItem, ids)).map(described);

/** Newest first. */
export async function healthHistoryOf(reader: Reader, request: PageRequest) {
  await lookAtHealth(reader);
  const [after] = request.after == null ? [] : decodeCursor(request.after, [isUuid]);
  const rows = await reader
    .select(HealthEvent, after ? { id: { $lt: after } } : {})
    .orderBy({ id: 'desc' })
    .limit(pageSize(request.first) + 1)
    .execute<Row<HealthEvent>[]>();
  return pageOf(rows, request, {
    cursorOf: ({ id }) => encodeCursor([id]),
    count: () => reader.select(HealthEvent).getCount(),
  });
}
