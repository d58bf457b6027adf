import fc from 'fast-check';
import { useService } from '../support/service';
import { exampleCall, routes, send } from './examples';
import { placesOf } from './junk';

// Each place gets a few values, chosen by the seed. `JUNK=100` tries every value in every place.
const VALUES_PER_PLACE = Number(process.env.JUNK ?? 2);
const SEED = Number(process.env.JUNK_SEED ?? 1);

const service = useService();

function pick(values, seed) {
  const length = Math.min(values.length, VALUES_PER_PLACE);
  const choice = fc.shuffledSubarray(values, { minLength: length, maxLength: length });
  return fc.sample(choice, { seed, numRuns: 1 })[0];
}

test.each(routes)('$title answers junk in any parameter or field without a fault', async (route) => {
  const freshPlaces = async () => [
    ...placesOf(route, await exampleCall(service, await service.guild(), route)),
  ];
  let places = await freshPlaces();
  let seed = [...route.title].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) | 0, SEED);
  const faults = [];

  for (const [index, { name, values }] of places.entries()) {
    for (const junk of pick(values, seed++)) {
      const { status, body } = await send(route, places[index].put(junk)).catch((error) => ({
        status: 500,
        body: error.message,
      }));
      if (status >= 500) faults.push({ name, junk: JSON.stringify(junk).slice(0, 60), body });
      if (status < 300 && route.method === 'DELETE') places = await freshPlaces();
    }
  }
  expect(faults).toEqual([]);
});
