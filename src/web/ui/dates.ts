import { DateTime } from 'luxon';

interface DateSettings {
  dateFormat: string;
  timezone: string;
  me: { timezone: string | null };
}

const isPlainDate = (value: string) => value.length === 'yyyy-mm-dd'.length;

/** Reads and writes dates as a guild spells them, in the member's own zone if they have set one. */
export function datesOf({ dateFormat, timezone, me }: DateSettings) {
  const options = { zone: me.timezone ?? timezone, numberingSystem: 'latn' };
  const at = (value: string) => DateTime.fromISO(value, options);
  // When typing, leading zeros may be left out.
  const formats = [dateFormat.replace('dd', 'd').replace('MM', 'M'), 'yyyy-M-d'];
  const readAs = (text: string, suffix: string) =>
    formats
      .map((format) => DateTime.fromFormat(text, format + suffix, options))
      .find(({ isValid }) => isValid);

  return {
    zone: options.zone,
    pattern: dateFormat.toLowerCase(),
    day: (value: string) => at(value).toFormat(dateFormat),
    /** A plain date stays one; a moment gets its time. */
    full: (value: string) => at(value).toFormat(isPlainDate(value) ? dateFormat : `${dateFormat} HH:mm`),
    /** As `yyyy-MM-dd`, in the member's zone. */
    isoDay: (value: string) => at(value).toFormat('yyyy-MM-dd'),
    /** The same time of day, if the value has one, on another day. */
    onDay: (value: string | null, day: string) =>
      (value &&
        !isPlainDate(value) &&
        at(`${day}T${at(value).toFormat('HH:mm:ss')}`)
          .toUTC()
          .toISO()) ||
      day,
    /** What the API takes for a typed date, with or without a time. */
    parse: (text: string) =>
      readAs(text, '')?.toISODate() ?? readAs(text, ' H:mm')?.toUTC().toISO() ?? undefined,
  };
}

export type Dates = ReturnType<typeof datesOf>;

/** For someone who is in no guild. */
export const LOCAL_DATES = datesOf({
  dateFormat: 'yyyy-MM-dd',
  timezone: 'system',
  me: { timezone: null },
});
