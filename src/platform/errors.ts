/** Every error code of the API, with its HTTP status. */
export const ERROR_STATUS = {
  VALIDATION_FAILED: 400,
  UNKNOWN_REFERENCE: 400,
  QUOTA_EXCEEDED: 400,
  NAME_TAKEN: 400,
  DEPENDENCY_CYCLE: 400,
  FOLDER_CYCLE: 400,
  PROJECT_IN_BIN: 400,
  DEFAULT_PROJECT: 400,
  AI_ALLOWANCE_EXHAUSTED: 400,
  AI_NOT_CONFIGURED: 400,
  EMAIL_NOT_VERIFIED: 400,
  CURSOR_EXPIRED: 400,
  UNAUTHENTICATED: 401,
  MISSING_PERMISSION: 403,
  NOT_A_MEMBER: 403,
  INSUFFICIENT_SCOPE: 403,
  PREMIUM_SEAT_REQUIRED: 403,
  MALWARE_BLOCKED: 403,
  NOT_FOUND: 404,
  VERSION_CONFLICT: 409,
  SLOT_UNAVAILABLE: 409,
  INVALID_TRANSITION: 409,
  SCAN_PENDING: 409,
  SCAN_FAILED: 409,
  IDEMPOTENCY_KEY_REUSED: 409,
  PAYLOAD_TOO_LARGE: 413,
  UNSUPPORTED_MEDIA_TYPE: 415,
  RATE_LIMITED: 429,
  INTERNAL_ERROR: 500,
  AI_PROVIDER_FAILED: 502,
  UNAVAILABLE: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export interface FieldProblem {
  /** A path into the input, such as `subtasks.2.text`. */
  field: string;
  /** Completes a sentence that the field's name begins. */
  message: string;
}

export interface ErrorFacts {
  details?: FieldProblem[];
  permission?: string;
  projectId?: string;
  /** Seconds. */
  retryAfter?: number;
  /** RFC 6749's name for the error. */
  oauthError?: string;
}

/** A refusal that the caller is meant to read. Any other error is a fault of ours, and is masked. */
export class AppError extends Error {
  /** Set when a bearer token was sent and is not valid. RFC 6750 names no error when there was none. */
  bearerError?: 'invalid_token';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly facts: ErrorFacts = {},
  ) {
    super(message);
  }

  get status(): number {
    return ERROR_STATUS[this.code];
  }
}

const MAX_PROBLEMS = 20;

export function fieldErrors(code: ErrorCode, problems: FieldProblem[]): AppError {
  const details = problems.slice(0, MAX_PROBLEMS);
  return new AppError(code, details.map(({ field, message }) => `${field} ${message}.`).join(' '), {
    details,
  });
}

export const invalid = (field: string, message: string) =>
  fieldErrors('VALIDATION_FAILED', [{ field, message }]);

/** The same for an id that is unknown, hidden or another guild's, so that it tells nothing of which. */
export const unknownReference = (field: string, what: string) =>
  fieldErrors('UNKNOWN_REFERENCE', [{ field, message: `must name ${what}` }]);

/** Says of a refusal which part of a larger input it is about, such as `update.3`. */
export function refusalAt(path: string, error: unknown): unknown {
  if (!(error instanceof AppError)) return error;
  const { code, message, facts } = error;
  const located = fieldErrors(
    code,
    facts.details?.map((problem) => ({ ...problem, field: `${path}.${problem.field}` })) ?? [
      { field: path, message: `is refused: ${message.replace(/\.$/, '')}` },
    ],
  );
  return new AppError(code, located.message, { ...facts, ...located.facts });
}

export const taken = (field: string, by: string) =>
  fieldErrors('NAME_TAKEN', [{ field, message: `is taken by another ${by}` }]);

export const notFound = (what: string) => new AppError('NOT_FOUND', `There is no such ${what} here.`);

export const missingPermission = (permission: string, projectId?: string | null) =>
  new AppError(
    'MISSING_PERMISSION',
    `This needs the permission ${permission}${projectId ? ' in the project' : ''}.`,
    { permission, projectId: projectId ?? undefined },
  );

/** For what no grant can allow: being the owner, the author, an operator. */
export const reservedTo = (who: 'OWNER' | 'OPERATOR' | 'AUTHOR' | 'CREATOR' | 'SELF', message: string) =>
  new AppError('MISSING_PERMISSION', message, { permission: who });

export const rateLimited = (message: string, retryAfterMs: number) =>
  new AppError('RATE_LIMITED', message, { retryAfter: Math.max(1, Math.ceil(retryAfterMs / 1000)) });

export const unavailable = (what: string) =>
  new AppError('UNAVAILABLE', `${what} is not reachable. Try again shortly.`, { retryAfter: 2 });

/** A reason why the program cannot start or carry out a command, told in one line without a stack. */
export class StartupError extends Error {}
