import type { Instant } from '../../../entities/columns';
import { DAY, later } from '../../platform/clock';

const BIN_DAYS = 30;

/** The patch that puts a record in the bin or takes it out. Binning it again does not put its purge off. */
export function binPatch(record: { inBin: boolean }, inBin: boolean | undefined, now: Instant) {
  if (inBin === undefined || inBin === record.inBin) return {};
  return { inBin, deleteAt: inBin ? later(now, BIN_DAYS * DAY) : null };
}

export type BinFilter = 'EXCLUDE' | 'INCLUDE' | 'ONLY';

/** The value that `inBin` must have, if any. Binned records are left out unless asked for. */
export const inBinFor = (filter: BinFilter | null | undefined) =>
  filter === 'INCLUDE' ? undefined : filter === 'ONLY';
