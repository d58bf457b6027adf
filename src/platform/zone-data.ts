/** The edition of the time zone database that this Node computes with, such as `2025c`. */
const EDITION = process.versions.tz ?? '';

export const ZONE_DATA_YEAR = Number.parseInt(EDITION) || 2026;

/** Vancouver's and Casablanca's rules changed in this year. */
const LEAST_YEAR = 2026;

/** Some zone's rules change in most years, so an edition from before last year is out of date too. */
export function zoneDataWarning(now: number): string | undefined {
  if (ZONE_DATA_YEAR >= Math.max(LEAST_YEAR, new Date(now).getUTCFullYear() - 1)) return undefined;
  return `This Node's time zone data (${EDITION}) is old, so times are wrong where the rules have changed since. Update Node, or set ICU_TIMEZONE_FILES_DIR to a folder with newer data: see "Time zone data" in docs/running.md.`;
}
