import type { Urls } from './settings';

/** The address of one of a guild's pages, such as `task/42`. */
export const guildPageUrl = ({ base }: Urls, guildId: string, page: string) =>
  `${base}/g/${encodeURIComponent(guildId)}/${page}`;

/** Where a member finds their bookings and outside calendars. */
export const bookingSettingsUrl = ({ base }: Urls, guildId: string) =>
  `${base}/account/booking?guild=${encodeURIComponent(guildId)}`;
