import { withStorage } from '../api/storage';

/** What was last open in this tab, or else in this browser. */
export const lastVisited = (what: string) =>
  withStorage(
    (storage) => sessionStorage.getItem(`guildhall.${what}`) ?? storage.getItem(`guildhall.${what}`),
  ) ?? undefined;

export const noteVisit = (what: string, id: string) =>
  withStorage((storage) =>
    [sessionStorage, storage].forEach((each) => each.setItem(`guildhall.${what}`, id)),
  );
