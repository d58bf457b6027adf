/** The records of one kind: as the service last told of them, and as they show with the writes that are under way. */
export class Table<Row extends { id: string; version?: number }> {
  readonly stored = new Map<string, Row>();
  readonly shown = new Map<string, Row>();
  /** Grows whenever `shown` changes. */
  revision = 0;
  /** What a record is expected to become. */
  expect = (_id: string, stored: Row | undefined) => stored;
  onArrival?: (record: Row) => void;

  /** Whether a record is one that the copy is to hold. */
  constructor(readonly wants: (record: Row) => boolean = () => true) {}

  /** Takes what was read of a record. `null` says that it is gone or out of sight. */
  set(id: string, record: Row | null | undefined): void {
    if (record && this.wants(record)) {
      if (!this.stored.has(id)) this.onArrival?.(record);
      this.stored.set(id, record);
    } else this.stored.delete(id);
    this.show(id);
  }

  /** Like `set`, for the stream, which may be behind what was read. */
  setUnlessOlder(id: string, record: Row | null | undefined): void {
    if ((record?.version ?? Infinity) >= (this.stored.get(id)?.version ?? 0)) this.set(id, record);
  }

  /** Takes a fresh read of all records, or of all that `covers` picks. */
  replace(records: Row[], covers: (record: Row) => boolean = () => true): void {
    const found = new Set(records.map(({ id }) => id));
    this.drop((record) => covers(record) && !found.has(record.id));
    for (const record of records) this.set(record.id, record);
  }

  drop(picks: (record: Row) => boolean): void {
    for (const record of this.stored.values()) if (picks(record)) this.set(record.id, null);
  }

  /** Patches each record for which `patchOf` gives a patch. */
  patch(patchOf: (record: Row) => Partial<Row> | undefined): void {
    for (const record of this.stored.values()) {
      const patch = patchOf(record);
      if (patch) this.set(record.id, { ...record, ...patch });
    }
  }

  /** Works out anew how a record shows. */
  show(id: string): void {
    const stored = this.stored.get(id);
    const expected = this.expect(id, stored);
    const shown = expected === stored || (expected && this.wants(expected)) ? expected : undefined;
    if (shown === this.shown.get(id)) return;
    if (shown) this.shown.set(id, shown);
    else this.shown.delete(id);
    this.revision++;
  }
}
