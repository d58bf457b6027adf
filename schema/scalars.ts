import { GraphQLError, GraphQLScalarType, Kind } from 'graphql';
import { NOT_A_TIME } from '../src/platform/validation';

/** Passes text through. Commands read it, since only they know the caller's zone. */
function timeScalar(name: string, description: string) {
  const parseValue = (value: unknown) => {
    if (typeof value !== 'string') throw new GraphQLError(`${name} ${NOT_A_TIME}.`);
    return value;
  };
  return new GraphQLScalarType({
    name,
    description,
    parseValue,
    parseLiteral: (node) => parseValue(node.kind === Kind.STRING ? node.value : undefined),
  });
}

export const DateTime = timeScalar(
  'DateTime',
  'A moment, returned as RFC 3339 in UTC with milliseconds. As input it may have any offset, or none for the ' +
    "caller's zone, and its date may be spelt 2027/03/04 or 04.03.2027.",
);

export const DateOrDateTime = timeScalar(
  'DateOrDateTime',
  "A `DateTime`, or a plain date such as 2027-03-04, which stays a date and falls due at that day's end in the guild's zone.",
);

export const Json = new GraphQLScalarType({ name: 'JSON', description: 'Any JSON value.' });

export const Long = new GraphQLScalarType({
  name: 'Long',
  description: 'A whole number that may not fit in 32 bits, such as a count of bytes.',
  parseValue(value) {
    if (!Number.isSafeInteger(value)) throw new GraphQLError('Long must be a whole number.');
    return value;
  },
});
