import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { readPlans } from '../../src/platform/plans';
import { useService } from '../support/service';

const service = useService();

let guild;
beforeAll(async () => (guild = await service.guild()));

const BROKEN = [
  ['{\n  "text": secret\n}', 'line 2, column 11'],
  ['{"text": "a",}', 'line 1, column 14'],
  ['{"text": "a"', 'line 1, column 13'],
  ["{'text': 'a'}", 'line 1, column 2'],
  ['{\r\n// note\r\n}', 'line 2, column 1'],
];

test.each(BROKEN)('broken JSON %# is refused with its place, and is not quoted', async (text, place) => {
  const { body } = await guild.owner.post(guild.tasks, text);
  expect(body.message).toMatch(
    new RegExp(`^body must be valid JSON; it breaks off at position \\d+ \\(${place}\\)\\.$`),
  );
  expect(JSON.stringify((await guild.owner.post(`${service.url}/graphql`, text)).body)).toContain(place);

  const folder = mkdtempSync(path.join(tmpdir(), 'guildhall-plans-'));
  writeFileSync(path.join(folder, 'plans.json'), text);
  expect(() => readPlans(path.join(folder, 'plans.json'))).toThrow(place);
  rmSync(folder, { recursive: true });
});

test('a Unix time is refused with the forms that are accepted', async () => {
  const CREATE = `mutation ($deadline: DateOrDateTime) {
    taskCreate(guildId: "${guild.id}", projectId: "default", input: { text: "Task", deadline: $deadline }) { id } }`;
  for (const deadline of [1804174200, '1804174200000']) {
    expect((await guild.owner.post(guild.tasks, { text: 'Task', deadline })).body.message).toMatch(
      /^deadline .*2027-03-04T15:30:00Z/,
    );
    expect((await guild.owner.graphql(CREATE, { deadline })).errors[0].message).toContain(
      '2027-03-04T15:30:00Z',
    );
  }
});
