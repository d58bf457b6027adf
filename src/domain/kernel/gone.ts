import { AppError } from '../../platform/errors';

/** A `catch` handler for background work, which has nothing left to do once its guild or record is deleted. */
export function ignoreGone(error: unknown): void {
  if (!(error instanceof AppError && error.code === 'NOT_FOUND')) throw error;
}
