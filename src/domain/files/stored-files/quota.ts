import { countPaidSeats, maximumOf } from '../../kernel/quotas';
import type { Reader } from '../../kernel/reader';
import { sumFileSizes } from './files.sql';

/** Over every source, seen by the caller or not. */
export const storageBytesUsed = async ({ sql, guildId }: Reader) =>
  (await sumFileSizes(sql, guildId))[0]?.bytes ?? 0;

export const storageBytesLimit = async (reader: Reader) =>
  maximumOf('bytes of storage', reader.services.plans, await countPaidSeats(reader));
