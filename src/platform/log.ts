import pino, { type DestinationStream, type Logger } from 'pino';

export type Log = Logger;

/** Only these parts of an error are logged: the others may hold SQL values, URLs or headers, and so secrets. */
function describeError(error: unknown) {
  if (!(error instanceof Error)) return { message: String(error) };
  const { code } = error as { code?: unknown };
  return { type: error.name, code, message: error.message, stack: error.stack };
}

export const createLog = (level: string, destination?: DestinationStream): Log =>
  pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    // If nothing reads the log, lines are dropped rather than kept in memory.
    destination ?? pino.destination({ sync: false, minLength: 4096, maxLength: 2 ** 24, periodicFlush: 200 }),
  );
