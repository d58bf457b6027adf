import { execFileSync } from 'node:child_process';

/** The project's own import rules, without the slow typed ones, on files that do not exist. */
const LINT = `
  import { Linter } from 'eslint';
  import config from './eslint.config.mjs';
  const layers = config.filter(({ plugins }) => plugins?.imports);
  const lint = ([file, source]) => new Linter().verify(\`import '\${source}';\`, [{ files: ['**/*.ts'] }, ...layers], file);
  console.log(JSON.stringify(JSON.parse(process.argv[1]).map((each) => lint(each)[0]?.message ?? null)));`;

const CASES = [
  ['src/domain/people/permissions/new.ts', '../members/roles', /cycle: permissions → members → permissions/],
  ['src/domain/messages/mail/new.ts', '../../integrations/slack/links', /cycle: mail → slack → /],
  ['src/domain/kernel/streams/new.ts', '../../work/tasks/read-tasks', /may not import/],
  ['src/domain/work/tasks/new.ts', '../../workflows/remove-member', /may not import/],
  ['resolvers/new.ts', '../src/platform/outgoing-http', /may not import/],
  ['resolvers/new.ts', '../src/domain/work/tasks/task-lists.sql', /may not import/],
  ['rest-facade/routes/new.ts', '../../src/domain/kernel/read', /may not import/],
  ['schema/new.ts', '@mikro-orm/core', /may not import/],
  ['src/domain/people/members/new.ts', '../permissions/grants', null],
];

test('lint refuses a cycle between areas, and an import across the layers', () => {
  const messages = execFileSync(process.execPath, ['--input-type=module', '-e', LINT, JSON.stringify(CASES)]);
  expect(JSON.parse(messages)).toEqual(
    CASES.map(([, , message]) => message && expect.stringMatching(message)),
  );
});
