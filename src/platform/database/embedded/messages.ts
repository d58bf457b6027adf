// What passes between the supervisor and the database's thread.

export interface ThreadData {
  folder: string;
  /** PGlite's compiled WebAssembly. */
  wasm: object;
}

/** Whole messages of PostgreSQL's wire protocol. */
export interface Traffic {
  connectionId: number;
  bytes: Uint8Array;
}

export type ToThread = (Traffic & { readOnly: boolean }) | 'close';

/** After a `failure` the thread ends. */
export type FromThread = Traffic | 'ready' | { failure: string };
