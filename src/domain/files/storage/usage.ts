import { FILE_SOURCES } from '../../../../entities/stored-file';
import type { Reader } from '../../kernel/reader';
import { storageBytesLimit } from '../stored-files/quota';
import { sightOf } from '../stored-files/sources';
import { findLargestFiles, sumFilesBySource } from './storage.sql';

const LARGEST = 100;

const bytesOf = (sums: { bytes: number }[]) => sums.reduce((total, { bytes }) => total + bytes, 0);

/** What the caller may not see is told as one number, and not by source. */
export async function storageUsageOf(reader: Reader) {
  const sight = sightOf(reader);
  const sums = await sumFilesBySource(reader.sql, ...sight);
  return {
    totalBytes: bytesOf(sums),
    limitBytes: await storageBytesLimit(reader),
    restrictedBytes: bytesOf(sums.filter(({ visible }) => !visible)),
    sources: FILE_SOURCES.map((source) => {
      const { bytes = 0, count = 0 } = sums.find((sum) => sum.visible && sum.source === source) ?? {};
      const largest = () => (count > 0 ? findLargestFiles(reader.sql, ...sight, source, LARGEST) : []);
      return { source, bytes, count, largest };
    }),
  };
}
