import fc from 'fast-check';
import { print } from 'graphql';
import { Operation } from '../../src/app/graphql/operation';
import { notFound } from '../../src/platform/errors';
import { exampleCall, routes, send, useServiceWithStandIns } from './examples';
import { placesInVariables, placesOf } from './junk';

// Each place gets values generated from the seed, and those just past its limits. For a wider search, set
// `JUNK=100` and another `JUNK_SEED`.
const VALUES_PER_PLACE = Number(process.env.JUNK ?? 3);
const SEED = Number(process.env.JUNK_SEED ?? 1);

const service = useServiceWithStandIns();

/** The variables that the route makes of a call, which is stopped before it has any effect. */
async function variablesOf(route, call) {
  const { run } = Operation.prototype;
  let variables;
  const spy = jest.spyOn(Operation.prototype, 'run').mockImplementation(function (ctx, given, change) {
    // A webhook's selection may run meanwhile.
    if (change) return run.call(this, ctx, given, change);
    variables ??= given;
    return Promise.reject(notFound('record'));
  });
  const { status, body } = await send(route, call);
  spy.mockRestore();
  if (!variables)
    throw new Error(`The example did not reach its operation: ${status} ${JSON.stringify(body)}`);
  return variables;
}

/** Sends a place's values together, and tells of each whether it was `accepted`, `ran` or met a `fault`. */
const overRest = (route) => (calls) =>
  Promise.all(
    calls.map((call) =>
      send(route, call).then(
        ({ status, body }) => ({ accepted: status < 300, fault: status >= 500 && JSON.stringify(body) }),
        ({ message }) => ({ fault: message }),
      ),
    ),
  );

function overGraphql(route, { caller, headers }) {
  const query = print(route.document);
  const post = async (body) => (await caller.post(`${service.url}/graphql`, body, headers)).body;
  return async (all) => {
    const operations = all.map((variables) => ({ query, variables }));
    // Queries may be too costly to share a batch.
    const isBatch = route.operation === 'mutation' && operations.length <= 10;
    const answers = await (isBatch ? post(operations) : Promise.all(operations.map(post)));
    return answers.map(({ data, errors }) => ({
      accepted: !errors,
      ran: data !== undefined,
      fault: errors?.some(({ extensions }) => extensions.code === 'INTERNAL_ERROR') && JSON.stringify(errors),
    }));
  };
}

/** Every place for junk in a call on a new guild, each with the way to `attempt` its values. */
async function freshPlaces(route) {
  const call = await exampleCall(service, await service.guild(), route);
  // An upload's one variable is its file.
  const variables = route.isUpload ? undefined : await variablesOf(route, call);
  const attempt = overGraphql(route, call);
  return {
    places: [
      ...[...placesOf(route, call)].map((place) => ({ ...place, attempt: overRest(route) })),
      ...[...(variables ? placesInVariables(route, variables) : [])].map((place) => ({ ...place, attempt })),
    ],
    attemptExample: variables && (() => attempt([variables])),
  };
}

test.each(routes)(
  '$title answers junk in any parameter, field or variable without a fault, and keeps to its limits',
  async (route) => {
    let { places, attemptExample } = await freshPlaces(route);
    let seed = [...route.title].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) | 0, SEED);
    let ranOverGraphql = false;
    const faults = [];

    for (const [index, { name, junk, past }] of places.entries()) {
      const generated = fc.sample(junk, { seed: seed++, numRuns: VALUES_PER_PLACE, unbiased: true });
      const values = [...past, ...new Map(generated.map((value) => [JSON.stringify(value), value])).values()];
      const outcomes = await places[index].attempt(values.map(places[index].put));
      for (const [at, { accepted, ran, fault }] of outcomes.entries()) {
        const problem = fault || (accepted && at < past.length && 'accepted past its limit');
        if (problem) faults.push(`${name} = ${JSON.stringify(values[at]).slice(0, 60)}: ${problem}`);
        ranOverGraphql ||= ran;
      }
      if (route.method === 'DELETE' && outcomes.some(({ accepted }) => accepted))
        ({ places, attemptExample } = await freshPlaces(route));
    }
    expect(faults).toEqual([]);
    // If none of the junk got as far as running, that must be the junk's doing.
    if (attemptExample && !ranOverGraphql) expect(await attemptExample()).toMatchObject([{ ran: true }]);
  },
);
