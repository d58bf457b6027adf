import { exampleCall, routes, send, useServiceWithStandIns } from './examples';
import { placesOf } from './junk';

const service = useServiceWithStandIns();

const text = (length) => 'x'.repeat(length);
const list = (length, item) => Array(length).fill(item);

/** For each keyword, how to make a value of a size, and the step that leads past the limit. */
const KEYWORDS = {
  maxLength: [text, 1],
  minItems: [list, -1],
  maxItems: [list, 1],
  minimum: [Number, -1],
  maximum: [Number, 1],
};

// The range of a 32-bit integer is the type's, and a field's other rules may well be narrower.
const isLimit = (bound) => Math.abs(bound) < 2 ** 31 - 1;

const limitsOf = (route, call) =>
  [...placesOf(route, call)].flatMap(({ schemas = [], ...place }) =>
    schemas.flatMap((schema) =>
      Object.keys(KEYWORDS)
        .filter((keyword) => isLimit(schema[keyword]))
        .map((keyword) => ({ ...place, keyword, bound: schema[keyword] })),
    ),
  );

const limited = routes.filter((route) => limitsOf(route, { query: {}, ...route.example }).length > 0);

test("the OpenAPI file has the limits of a task's fields", () => {
  const { described } = limited.find(({ summary }) => summary === 'Create a task');
  expect(described.requestBody.content['application/json'].schema.properties).toMatchObject({
    text: { maxLength: 2000 },
    label_ids: { maxItems: 500 },
    repeat_at_day_of_month: { minimum: 1, maximum: 31 },
  });
});

test.each(limited)('$title draws each line where the OpenAPI file does', async (route) => {
  const call = await exampleCall(service, await service.guild(), route);
  async function isRefusedForSize(request, field = '') {
    const { status, body } = await send(route, request);
    return (
      status === 400 &&
      /must (have|be|hold) at (least|most)|cannot be empty/.test(body.message) &&
      body.message.includes(field)
    );
  }

  const misplaced = [];
  for (const { name, keyword, bound, item, put } of limitsOf(route, call)) {
    const [make, step] = KEYWORDS[keyword];
    // Adding that many items may take another list past its own limit.
    if (await isRefusedForSize(put(make(bound, item)), name.match(/\w+/g).at(-1)))
      misplaced.push(`${name} is refused at its ${keyword}`);
    if (!(await isRefusedForSize(put(make(bound + step, item)))))
      misplaced.push(`${name} is not refused past its ${keyword}`);
  }
  expect(misplaced).toEqual([]);
});
