import fc from 'fast-check';

const cursor = (...parts) => Buffer.from(JSON.stringify(parts)).toString('base64url');

// prettier-ignore
const TEXTS = [
  '', ' ', 'a\0b', '\ud83d', 'a\r\nX-Test: 1', `'"\\%_?$1`, '{a,b}', '\u202e中文😀', '__proto__', 'constructor', 'default',
  'x'.repeat(1500), '0', '-1', '1e9', '99999999999999999999', 'NaN', '0000-00-00', '2027-02-30', '0001-01-01T00:00:00Z',
  '9999-12-31T23:59:59-23:59', '1000-01-01', '9998-12-31', '25:61', 'http://', 'a@', '00000000-0000-0000-0000-000000000000',
  'FFFFFFFF-FFFF-7FFF-BFFF-FFFFFFFFFFFF', cursor('\0'), cursor({}, 1), cursor('x', 1e99),
];
const NUMBERS = [0, -1, 0.5, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), 2 ** 53, 1e308, 5e-324];
const SHAPES = [
  null,
  true,
  7,
  'text',
  [],
  [null],
  [[]],
  {},
  { $ne: null },
  JSON.parse('{"__proto__":{"a":1}}'),
];

/** A good value with one character put in or a few cut out. A URL is left alone, lest it lead to another host. */
const nearly = (example) =>
  fc
    .tuple(fc.nat(example.length), fc.nat(3), fc.constantFrom('', ...'0 9-:/.@%\\é'))
    .map(([at, cut, put]) => example.slice(0, at) + put + example.slice(at + cut));

export const texts = (example) =>
  fc.oneof(
    { arbitrary: fc.constantFrom(...TEXTS), weight: 4 },
    fc.string({ unit: 'binary' }),
    fc.string(),
    fc.date({ noInvalidDate: true }).map((date) => date.toISOString()),
    fc.uuid(),
    ...(typeof example === 'string' && !example.includes('://')
      ? [{ arbitrary: nearly(example), weight: 2 }]
      : []),
  );

export const numbers = fc.oneof(
  fc.constantFrom(...NUMBERS),
  fc.integer(),
  fc.integer({ min: -2, max: 400 }),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
);
export const shapes = fc.oneof(fc.constantFrom(...SHAPES), fc.jsonValue({ maxDepth: 2 }));
export const headerValues = texts().filter((text) => /^[ -~]*$/.test(text));
export const segments = (example) =>
  fc
    .oneof(
      { arbitrary: texts(example).map((text) => encodeURIComponent(text.toWellFormed())), weight: 9 },
      fc.constantFrom('%', '%ff', '%2F'),
    )
    // These would make it another path.
    .filter((segment) => !/^\.{0,2}$/.test(segment));

/** The values just past each published limit. `item` is a good one for a list. */
export function pastLimits(
  { minLength, maxLength, minimum, maximum, minItems, maxItems } = {},
  item = undefined,
) {
  const isLimit = (bound) => Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  return [
    minLength > 0 && 'x'.repeat(minLength - 1),
    isLimit(maxLength) && 'x'.repeat(maxLength + 1),
    isLimit(minimum) && minimum - 1,
    isLimit(maximum) && maximum + 1,
    minItems > 0 && Array(minItems - 1).fill(item),
    isLimit(maxItems) && Array(maxItems + 1).fill(item),
  ].filter((value) => value !== false);
}
