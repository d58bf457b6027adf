import { navigate, useSearch } from 'wouter/use-browser-location';
import { type Filter, NO_FILTER } from './filter';

export const GROUPINGS = {
  STATUS: 'Status',
  ASSIGNEE: 'Assignee',
  PRIORITY: 'Priority',
  LABEL: 'Label',
  PROJECT: 'Project',
  MILESTONE: 'Milestone',
  DEADLINE: 'Deadline',
  NONE: 'Nothing',
};

export const ORDERS = {
  BOARD: 'Place on the board',
  PRIORITY: 'Priority',
  DEADLINE: 'Deadline',
  CREATED: 'Created',
  UPDATED: 'Last changed',
  COMPLETED: 'Completed',
};

/** Which tasks a page shows, and how. Its keys are those of the address. */
export interface Listing extends Filter {
  layout: 'BOARD' | 'LIST';
  group: keyof typeof GROUPINGS;
  order: keyof typeof ORDERS;
  direction: 'ASC' | 'DESC';
}

export const PLAIN_LIST: Listing = {
  ...NO_FILTER,
  layout: 'LIST',
  group: 'STATUS',
  order: 'BOARD',
  direction: 'ASC',
};

/** What the keys that take fixed words may hold. Any other word in an address is passed over. */
const WORDS: Partial<Record<keyof Listing, string[]>> = {
  layout: ['BOARD', 'LIST'],
  group: Object.keys(GROUPINGS),
  order: Object.keys(ORDERS),
  direction: ['ASC', 'DESC'],
  statuses: ['TODO', 'IN_PROGRESS', 'DONE'],
  priorities: ['LOW', 'NORMAL', 'HIGH', 'URGENT'],
};

type Value = Listing[keyof Listing];

function spell(key: keyof Listing, value: Value): string {
  const text = Array.isArray(value) ? value.toSorted().join(',') : String(value);
  return WORDS[key] ? text.toLowerCase() : text;
}

function parse(key: keyof Listing, text: string, usual: Value): Value {
  if (typeof usual === 'boolean') return text === 'true';
  if (key === 'text') return text;
  const words = WORDS[key];
  const items = (words ? text.toUpperCase() : text)
    .split(',')
    .filter((item) => words?.includes(item) ?? item);
  return Array.isArray(usual) ? items : (items[0] ?? usual);
}

const KEYS = Object.keys(PLAIN_LIST) as (keyof Listing)[];

/** Sets some parameters of the address, and drops those that are `undefined`. */
export function setInAddress(changes: Record<string, string | undefined>, { replace = false } = {}): void {
  const query = new URLSearchParams(location.search);
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) query.delete(key);
    else query.set(key, value);
  }
  navigate(location.pathname + (query.size > 0 ? `?${query}`.replaceAll('%2C', ',') : ''), { replace });
}

/** The address holds what differs from the page's `usual`, so that Back, a reload and a link show the same. */
export function useListing(usual: Listing) {
  const query = new URLSearchParams(useSearch());
  const given = KEYS.filter((key) => query.has(key));
  const listing: Listing = {
    ...usual,
    ...Object.fromEntries(given.map((key) => [key, parse(key, query.get(key) ?? '', usual[key])])),
  };

  function change(changes: Partial<Listing>) {
    const spelled = KEYS.map((key) => {
      const text = spell(key, changes[key] ?? listing[key]);
      return [key, text === spell(key, usual[key]) ? undefined : text] as const;
    });
    setInAddress(Object.fromEntries(spelled), { replace: true });
  }

  const isChanged = given.some((key) => spell(key, listing[key]) !== spell(key, usual[key]));
  return { listing, change, isChanged, isInAddress: given.length > 0 };
}

export type ListingProps = Pick<ReturnType<typeof useListing>, 'listing' | 'change'>;
