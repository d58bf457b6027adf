export interface FieldProblem {
  /** A path into the input, such as `subtasks.2.text`. */
  field: string;
  /** Completes a sentence that the field's name begins. */
  message: string;
}

/** An error as GraphQL sends it. */
export interface WireError {
  message: string;
  extensions?: { code?: string; details?: FieldProblem[]; permission?: string; retryAfter?: number };
}

/** The service said no. */
export class RefusedError extends Error {
  override readonly name: string = 'RefusedError';
  /** One of the API's error codes. */
  readonly code: string;
  readonly details: FieldProblem[];
  readonly permission?: string;
  /** The write may have been carried out all the same, as by an earlier try whose answer was lost. */
  mayBeSaved = false;

  constructor({ message, extensions = {} }: WireError) {
    super(message);
    this.code = extensions.code ?? 'VALIDATION_FAILED';
    this.details = extensions.details ?? [];
    this.permission = extensions.permission;
  }
}

/** No answer came, or the answer was "not now". A write may or may not have been carried out. */
export class UnreachableError extends Error {
  override readonly name = 'UnreachableError';

  constructor(
    /** Set if the service itself answered, with `UNAVAILABLE` or `RATE_LIMITED`. */
    readonly refusal?: WireError,
    options?: ErrorOptions,
  ) {
    super(refusal?.message ?? 'The service could not be reached.', options);
  }

  get code(): string | undefined {
    return this.refusal?.extensions?.code;
  }

  get retryAfterMs(): number {
    return 1000 * (this.refusal?.extensions?.retryAfter ?? 0);
  }
}

const PASSING = new Set<unknown>(['UNAVAILABLE', 'RATE_LIMITED']);

export const errorFrom = (wire: WireError) =>
  PASSING.has(wire.extensions?.code) ? new UnreachableError(wire) : new RefusedError(wire);

/** After this nothing more can be read: the credential or the membership has ended. */
export const endsWorkspace = (error: unknown): error is RefusedError =>
  error instanceof RefusedError && ['UNAUTHENTICATED', 'NOT_A_MEMBER'].includes(error.code);

/** Two people changed the same lines. Nothing of the write was saved. */
export class TextConflictError extends RefusedError {
  override readonly name = 'TextConflictError';

  constructor(
    readonly field: string,
    readonly mine: string,
    /** To save another text all the same, send it with this as its base. */
    readonly theirs: string,
  ) {
    super({ message: 'Someone else has changed the same lines.', extensions: { code: 'VERSION_CONFLICT' } });
  }
}

/** The workspace was closed first. A write stays in the storage, if there is one. */
export class ClosedError extends Error {
  override readonly name = 'ClosedError';
  override readonly message = 'The workspace is closed.';
}
