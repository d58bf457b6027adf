import fc from 'fast-check';
import { findHits } from '../../src/domain/knowledge/search/search.sql';
import { findShortlists } from '../../src/domain/knowledge/search/shortlists.sql';
import { useService } from '../support/service';

const service = useService();

const COMMON = ['plan', 'planning', 'unplanned', 'v1.2'];
const FILLERS = ['red', 'amber', 'turquoise', 'ultramarine'];

let guild, member, hidden;

beforeAll(async () => {
  guild = await service.guild();
  member = await guild.member();
  hidden = await guild.newProject({ is_personal: true });
  const phrase = (words) =>
    fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 3 }).map((some) => some.join(' '));
  const task = fc.record({
    text: phrase([...COMMON, ...FILLERS]),
    description: phrase([...COMMON, 'footnote', 'footnote']),
    project_id: fc.constantFrom(guild.project.id, guild.project.id, hidden.id),
  });
  const create = fc.sample(task, { seed: 4, numRuns: 900, unbiased: true });
  for (let start = 0; start < create.length; start += 300)
    await guild.owner.ok.post(`${guild.path}/tasks/batch`, { create: create.slice(start, start + 300) });
  await service.sql(
    `insert into comments (guild_id, id, task_id, text, author_id, by_ai, created_at)
     select guild_id, gen_random_uuid(), id, description, creator_id, false, created_at from tasks where guild_id = $1`,
    [guild.id],
  );
  await guild.newTask({ text: `A footnote on ${FILLERS.join(' and ')}, which is the longest of all` });
});

const PAGE = `query ($id: ID!, $query: String!, $anyWord: Boolean, $after: String) { guild(id: $id) {
  searchResults(query: $query, anyWord: $anyWord, first: 15, after: $after) { nodes { id } pageInfo { endCursor } } } }`;

test.each([
  ['plan', false],
  ['pla', false],
  ['lann', false],
  ['footnote', false],
  ['footnote plan', false],
  ['1.2', false],
  ['footnote amber v1.2', true],
])('"%s" ranks only a shortlist, and gives what ranking every match gives', async (query, anyWord) => {
  const { db } = service.services;
  const seen = [guild.project.id];
  const search = [guild.id, query, anyWord ? '|' : '&', seen, seen, ['TASK', 'COMMENT', 'DOCUMENT'], null];
  const first = [null, null, null];
  expect(await findShortlists(db, search, 16, first)).not.toBe('[]');
  const expected = await findHits(db, ...search, '[]', 60, ...first);

  const ids = [];
  for (let after; ids.length < expected.length;) {
    const { searchResults } = (await member.ok.graphql(PAGE, { id: guild.id, query, anyWord, after })).guild;
    ids.push(...searchResults.nodes.map(({ id }) => id));
    after = searchResults.pageInfo.endCursor;
  }
  expect(ids).toEqual(expected.map(({ id }) => id));
});

test('the one title that holds a common word comes first, however long it is', async () => {
  const { results } = await member.ok.get(`${guild.path}/search?q=footnote`);
  expect(results[0].title).toMatch(/^A footnote/);
});
