// What the change log and its readers need to know of a property is marked on it. Only ids and titles go by their names.

export type Mark = 'secret' | 'long' | 'placement' | 'rights' | 'time' | 'choice';

const marked = new Map<unknown, Set<string>>();

const mark =
  (name: Mark) =>
  (): PropertyDecorator =>
  ({ constructor }, property) => {
    marked.set(
      constructor,
      (marked.get(constructor) ?? new Set<string>()).add(`${name} ${String(property)}`),
    );
  };

/** Not for everyone who may see the record. The log notes that it changed, and copies no value. */
export const Secret = mark('secret');

/** Too long to copy. The log only notes that it changed, and lists read it only on request: see `kernel/long-text.ts`. */
export const LongText = mark('long');

/** Says where the record stands, as against what it says. Those whose project it leaves are told only of these. */
export const Placement = mark('placement');

/** Decides what somebody may do, so a webhook that is set to permissions hears of it. */
export const GivesRights = mark('rights');

/** A date or an instant, which messages write in the guild's format. */
export const Time = mark('time');

/** One of a few constants, which messages write in words. */
export const Choice = mark('choice');

export const isMarked = (entity: unknown, property: string, name: Mark): boolean =>
  marked.get(entity)?.has(`${name} ${property}`) ?? false;
