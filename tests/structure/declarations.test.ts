import { isInputObjectType } from 'graphql';
import { CHANGE_TYPES, meaningOf } from '../../entities/change-catalogue';
import { isMarked } from '../../entities/marks';
import { theSchema } from '../../src/app/graphql/schema';
import { briefFieldsOf } from '../../src/domain/kernel/select-list';

test('a property that is named like a secret is marked as one, on every record that the log tells of', () => {
  const records = [...new Set(CHANGE_TYPES.map((type) => meaningOf({ type }).record))];
  const suspects = records.flatMap((record) =>
    briefFieldsOf(record, 'r')
      .map(({ name }) => name)
      .filter((field) => /(token|secret|key|hash|password|url)$/i.test(field))
      .map((field) => [`${record.name}.${field}`, isMarked(record, field, 'secret')]),
  );
  expect(suspects.length).toBeGreaterThan(5);
  expect(suspects.filter(([, isSecret]) => !isSecret)).toEqual([]);
});

test('every text and list of an input has a rule', () => {
  const inputs = Object.values(theSchema().getTypeMap()).filter(isInputObjectType);
  const lawless = inputs.flatMap((input) =>
    Object.values(input.getFields())
      .filter(({ type, extensions }) => /^(String|\[)/.test(String(type)) && !extensions.limits)
      .map(({ name }) => `${input.name}.${name}`),
  );
  expect(inputs.length).toBeGreaterThan(40);
  expect(lawless).toEqual([]);
});

test("an input's limits are in its description", () => {
  const { text, labelIds, repeatDaysInterval } = theSchema().getType('TaskCreateInput').getFields();
  expect(text.description).toBe('What to do. At most 2,000 characters.');
  expect(labelIds.description).toMatch(/At most 500 items\.$/);
  expect(repeatDaysInterval.description).toMatch(/From 1 to 3,650\.$/);
});
