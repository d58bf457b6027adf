import { DateTime } from 'luxon';
import { useLocation } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';

const VIEWS = ['month', 'week', 'list'] as const;
export type View = (typeof VIEWS)[number];

type Query = Partial<Record<'view' | 'date' | 'event' | 'edit' | 'from' | 'to', string>>;

const NO_DIALOG: Query = { event: undefined, edit: undefined, from: undefined, to: undefined };

/** What the calendar shows is all in its address, so that Back, a reload and a link lead to the same. */
export function usePlace(zone: string) {
  const [path, navigate] = useLocation();
  const query: Query = Object.fromEntries(new URLSearchParams(useSearch()));
  const asked = DateTime.fromISO(query.date ?? '', { zone });
  const today = DateTime.now().setZone(zone).startOf('day');
  const usual = matchMedia('(width < 640px)').matches ? 'list' : 'month';

  function go(changes: Query, options?: { replace?: boolean; state?: unknown }) {
    const next = Object.entries({ ...query, ...changes }).filter(([, value]) => value !== undefined);
    navigate(next.length > 0 ? `${path}?${new URLSearchParams(next)}` : path, options);
  }

  return {
    query,
    today,
    view: VIEWS.find((view) => view === query.view) ?? usual,
    date: asked.isValid && asked.year > 1000 && asked.year < 9998 ? asked : today,
    go,
    open: (dialog: Query) => go({ ...NO_DIALOG, ...dialog }),
    close: (changes?: Query) => go({ ...NO_DIALOG, ...changes }, { replace: true }),
  };
}
