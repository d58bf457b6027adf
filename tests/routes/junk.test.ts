import fc from 'fast-check';
import { print } from 'graphql';
import { Operation } from '../../src/app/graphql/operation';
import { notFound } from '../../src/platform/errors';
import { useService } from '../support/service';
import { exampleCall, routes, send } from './examples';
import { placesInVariables, placesOf } from './junk';

// Each place gets a value chosen by the seed. `JUNK=100` tries every value in every place.
const VALUES_PER_PLACE = Number(process.env.JUNK ?? 1);
const SEED = Number(process.env.JUNK_SEED ?? 1);

const service = useService();

function pick(values, seed) {
  const length = Math.min(values.length, VALUES_PER_PLACE);
  const choice = fc.shuffledSubarray(values, { minLength: length, maxLength: length });
  return fc.sample(choice, { seed, numRuns: 1 })[0];
}

/** The variables that the route makes of a call, which is stopped before it has any effect. */
async function variablesOf(route, call) {
  const run = jest.spyOn(Operation.prototype, 'run').mockRejectedValue(notFound('record'));
  await send(route, call);
  const variables = run.mock.calls[0]?.[1];
  run.mockRestore();
  return variables;
}

/** Every place for junk in a call on a new guild, each with `attempt`, which tells whether it was accepted. */
async function freshPlaces(route) {
  const call = await exampleCall(service, await service.guild(), route);
  const overRest = [...placesOf(route, call)].map(({ put, ...place }) => ({
    ...place,
    async attempt(junk) {
      const { status, body } = await send(route, put(junk));
      if (status >= 500) throw new Error(JSON.stringify(body));
      return status < 300;
    },
  }));
  const variables = !route.accepts?.includes('multipart') && (await variablesOf(route, call));
  const query = print(route.document);
  const overGraphql = [...(variables ? placesInVariables(route, variables) : [])].map(
    ({ name, values, put }) => ({
      name: `$${name}`,
      values,
      attempt: async (junk) => !(await call.caller.graphql(query, put(junk))).errors,
    }),
  );
  return [...overRest, ...overGraphql];
}

test.each(routes)(
  '$title answers junk in any parameter, field or variable without a fault',
  async (route) => {
    let places = await freshPlaces(route);
    let seed = [...route.title].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) | 0, SEED);
    const faults = [];

    for (const [index, { name, values }] of places.entries()) {
      for (const junk of pick(values, seed++)) {
        const note = ({ message }) =>
          void faults.push(`${name} = ${JSON.stringify(junk).slice(0, 60)}: ${message}`);
        const accepted = await places[index].attempt(junk).catch(note);
        if (accepted && route.method === 'DELETE') places = await freshPlaces(route);
      }
    }
    expect(faults).toEqual([]);
  },
);
