import { DateTime } from 'luxon';
import type { Offer } from './offer';

export const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const unbroken = (text: string) => text.replace(/\s/g, '\u00a0');

/** A guest's times: in their zone and on their kind of clock, with dates as the workspace writes them. */
export function timesIn(zone: string, workspace?: Offer['workspace']) {
  const at = (instant: string) => DateTime.fromISO(instant, { zone, locale: workspace?.language ?? 'en' });
  const time = (instant: string) =>
    at(instant).toLocaleString(DateTime.TIME_SIMPLE, { locale: navigator.language });
  const day = (instant: string) => at(instant).toFormat(`cccc, ${workspace?.dateFormat ?? 'yyyy-MM-dd'}`);
  const span = ({ start, end }: Slot) => `${day(start)}, ${unbroken(`${time(start)} – ${time(end)}`)}`;
  return { zone, at, time, day, span };
}

export type Times = ReturnType<typeof timesIn>;

export interface Slot {
  start: string;
  end: string;
}
