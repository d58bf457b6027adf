import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'graphql';
import { theSchema } from '../../src/app/graphql/schema';

/** The mutations that no person has a use for, and who has. */
const FOR_PROGRAMS = {
  chatAppCommand: 'Slack',
  chatAppEvent: 'Slack',
  codeHostPush: 'GitHub and GitLab',
  discordInteraction: 'Discord',
  oauthClientRegister: 'an assistant that connects',
  oauthTokenCreate: 'an OAuth app',
  oauthTokenRevoke: 'an OAuth app',
  taskUpsert: 'a system that keeps its own ids',
  tasksBatch: 'a system that makes, changes and deletes tasks in one step',
};

/** The root fields of every mutation that is written out in the pages, or in the client that they write through. */
function mutationsOfPages() {
  const sources = ['src/web', 'src/client'].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => /(?<!\.d)\.tsx?$/.test(file))
      .map((file) => readFileSync(path.join(folder, file), 'utf8')),
  );
  return sources
    .flatMap((source) => [...source.matchAll(/graphql\(\s*`(\s*mutation [^`]+)`/g)])
    .flatMap(([, document]) => parse(document).definitions[0].selectionSet.selections)
    .map(({ name }) => name.value);
}

test('every mutation is used by a page, or else is meant for programs only', () => {
  const used = new Set(mutationsOfPages());
  const unused = Object.keys(theSchema().getMutationType().getFields()).filter((name) => !used.has(name));
  expect(unused.sort()).toEqual(Object.keys(FOR_PROGRAMS).sort());
});
