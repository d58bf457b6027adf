import { parseArgs } from 'node:util';
import autocannon from 'autocannon';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '5' },
    seconds: { type: 'string', default: '2' },
    elsewhere: { type: 'string', default: '900000' },
    case: { type: 'string', multiple: true, default: [] },
    'small-disk': { type: 'string' },
  },
});

export const options = {
  rounds: Number(values.rounds),
  seconds: Number(values.seconds) /** How many tasks other guilds have, beside the large project. */,
  elsewhere: Number(values.elsewhere),
  only: positionals,
  cases: values.case,
  smallDisk: values['small-disk'],
};

export const percentile = (numbers, share) =>
  numbers.toSorted((a, b) => a - b)[Math.floor((numbers.length - 1) * share)];

const median = (numbers) => percentile(numbers, 0.5);

/** Sends the requests that `next` makes for a while, and fails unless every answer is a success. */
export async function load(server, next, { connections = 10, seconds = options.seconds } = {}) {
  const times = [];
  let count = 0;
  const running = autocannon({
    url: server.url,
    connections,
    duration: seconds,
    sampleInt: 50,
    requests: [{ setupRequest: (request) => ({ ...request, ...next(count++) }) }],
    // GraphQL reports errors with a 200, and ahead of the data.
    verifyBody: (body) => !body.startsWith('{"errors"'),
  });
  running.on('response', (_client, _status, _bytes, ms) => times.push(ms));
  const { non2xx, errors, mismatches, start, finish } = await running;
  if (non2xx + errors + mismatches > 0)
    throw new Error(`${server.url}: ${non2xx + errors + mismatches} requests failed`);
  return { rate: (times.length * 1000) / (finish - start), p50: median(times), p99: percentile(times, 0.99) };
}

/** For rates: one round has too few requests for V8 to have optimised either side. */
export const WARM = { warmUps: 3 };

export const rateOf = (server, next, settings) => async () => (await load(server, next, settings)).rate;

/** Takes each measure in turn, round after round, after some rounds to warm up. Returns each one's values. */
export async function alternate(measures, { warmUps = 1 } = {}) {
  const samples = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = 1 - warmUps; round <= options.rounds; round++) {
    for (const [name, measure] of Object.entries(measures)) {
      const value = await measure();
      if (round > 0) samples[name].push(value);
    }
  }
  return samples;
}

const show = (number) =>
  number >= 100 ? Math.round(number).toLocaleString('en') : number.toPrecision(number < 1 ? 2 : 3);

const withSpread = (values, unit = '') =>
  show(median(values)) +
  unit +
  (values.length > 1 ? ` (${show(Math.min(...values))}–${show(Math.max(...values))})` : '');

export const missed = [];

export function printHeader() {
  console.log('| Work | Guildhall | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |');
}

/** Prints one row. The ratio is taken within each round, and the target is held against its median. */
export function report(work, unit, ours, { against, name = 'floor', atLeast, atMost } = {}) {
  const ratios = against && ours.map((value, round) => value / against[round]);
  const figure = median(ratios ?? ours);
  const met = figure >= (atLeast ?? 0) && figure <= (atMost ?? Infinity);
  if (!met) missed.push(work);
  const target = atLeast ? `≥ ${atLeast}` : atMost ? `≤ ${atMost}` : '';
  const cells = [
    work,
    withSpread(ours, unit),
    against ? `${name}: ${withSpread(against, unit)}` : '',
    ratios ? withSpread(ratios) : '',
    met ? target : `${target}, missed`,
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
