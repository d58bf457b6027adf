import { IANAZone } from 'luxon';
import { WINDOWS_TO_IANA_MAP } from 'windows-iana';
import { TIMEZONES, TODAYS_NAMES } from '../src/zones/zone-list';

const SPELLINGS = new Map([
  // Territory 001 is the zone that a Windows name means where no country is given.
  ...WINDOWS_TO_IANA_MAP.filter(({ territory }) => territory === '001').map(
    ({ windowsName, iana: [zone] }) => [windowsName.toLowerCase(), TODAYS_NAMES.get(zone) ?? zone] as const,
  ),
  ...TIMEZONES.map((zone) => [zone.toLowerCase(), zone] as const),
]);

/** What people mean by abbreviations. `Intl` takes some for another place, or for a zone without summer time. */
const MEANINGS = new Map(
  Object.entries({
    BST: 'Europe/London or Asia/Dhaka',
    IST: 'Asia/Kolkata, Europe/Dublin or Asia/Jerusalem',
    'CST CDT CT': 'America/Chicago, Asia/Shanghai or America/Havana',
    'EST EDT ET': 'America/New_York or America/Panama',
    'MST MDT MT': 'America/Denver or America/Phoenix',
    'PDT PT': 'America/Los_Angeles',
    'AST ADT': 'America/Halifax, America/Puerto_Rico or Asia/Riyadh',
    'NST NDT': 'America/St_Johns',
    SST: 'Asia/Singapore or Pacific/Pago_Pago',
    ART: 'America/Argentina/Buenos_Aires',
    ECT: 'America/Guayaquil or Europe/Paris',
    ACT: 'America/Rio_Branco or Australia/Sydney',
    'CEST MESZ MEZ': 'Europe/Berlin or Europe/Paris',
    EEST: 'Europe/Athens or Europe/Kyiv',
    'AEST AEDT': 'Australia/Sydney or Australia/Brisbane',
  }).flatMap(([names, zones]) => names.split(' ').map((name) => [name, zones] as const)),
);

export function zoneNamed(given: string): string | undefined {
  if (MEANINGS.has(given.toUpperCase())) return undefined;
  const isAlias = () => /^[a-z][\w+/-]{1,63}$/i.test(given) && IANAZone.isValidZone(given);
  return SPELLINGS.get(given.toLowerCase()) ?? (isAlias() ? given : undefined);
}

export function adviceOnZone(given: string): string {
  const meant = MEANINGS.get(given.toUpperCase());
  return meant
    ? `cannot be the abbreviation ${given.toUpperCase()}, which does not name one zone. Give a place, such as ${meant}`
    : 'must be an IANA time zone, such as Europe/Berlin';
}
