/** `Intl` lists these zones only under the names that they once had, such as Asia/Calcutta. */
const RENAMED = [
  'Africa/Asmara',
  'America/Argentina/Buenos_Aires',
  'America/Argentina/Catamarca',
  'America/Argentina/Cordoba',
  'America/Argentina/Jujuy',
  'America/Argentina/Mendoza',
  'America/Atikokan',
  'America/Indiana/Indianapolis',
  'America/Kentucky/Louisville',
  'America/Nuuk',
  'Asia/Ho_Chi_Minh',
  'Asia/Kathmandu',
  'Asia/Kolkata',
  'Asia/Yangon',
  'Atlantic/Faroe',
  'Europe/Kyiv',
  'Pacific/Chuuk',
  'Pacific/Kanton',
  'Pacific/Pohnpei',
];

export const TIMEZONES = [...new Set(['UTC', ...[...Intl.supportedValuesOf('timeZone'), ...RENAMED].sort()])];

const resolved = (zone: string) =>
  new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone;
/** By the name that `Intl` has for each. */
export const TODAYS_NAMES = new Map(RENAMED.map((zone) => [resolved(zone), zone]));
