import type { Slot } from './times';

/** What a guest has chosen and typed so far. */
export interface Draft {
  zone: string;
  hostId?: string;
  slot?: Slot;
  name?: string;
  email?: string;
  notes?: string;
}

const keyOf = (calendarKey: string) => `guildhall.booking.${calendarKey}`;

/** A browser may refuse storage. Its guest can still book, and fills the form in again. */
function withStorage<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

/** The verification link opens in a new tab, which carries on from here. */
export const keepDraft = (calendarKey: string, draft: Draft) =>
  withStorage((storage) => storage.setItem(keyOf(calendarKey), JSON.stringify(draft)));

export const keptDraft = (calendarKey: string) =>
  withStorage((storage) => JSON.parse(storage.getItem(keyOf(calendarKey)) ?? '{}') as Partial<Draft>);

export const dropDraft = (calendarKey: string) =>
  withStorage((storage) => storage.removeItem(keyOf(calendarKey)));
