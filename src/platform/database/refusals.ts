import { SECOND } from '../clock';
import { AppError, rateLimited, unavailable } from '../errors';
import { DISK_FULL, isOutage, READ_ONLY } from './pool';
import { tooBusy } from './turns';

const TIMED_OUT = '57014';

/** What a caller is told of a failure that is no fault in our code. It goes by the code, which the ORM's wrappers keep. */
export function refusalOfDatabase(error: unknown): AppError | undefined {
  switch ((error as { code?: unknown } | undefined)?.code) {
    case 'RATE_LIMITED':
      return tooBusy();
    case TIMED_OUT:
      return rateLimited(
        'The database took too long. Ask for less, with a narrower filter, a smaller page or no totalCount, or try again later.',
        5 * SECOND,
      );
    case READ_ONLY:
    case DISK_FULL:
      return new AppError('UNAVAILABLE', 'The database takes no writes at the moment. Try again shortly.', {
        retryAfter: 2,
      });
    default:
      return isOutage(error) ? unavailable('The database') : undefined;
  }
}
