import assert from 'node:assert/strict';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import {
  addBlockedTasks,
  addBusyHosts,
  addComments,
  addTasksLike,
  aliases,
  CHANGES_WITH_COMMENTS,
  editTimes,
} from '../../load/seed';
import { race } from '../../support/waiting';
import { addTasks } from '../scale';
import { graphql, rest, served, servedOrToldToWait } from './send';

// Each case prepares its guild at `size`, which is 1 in full, and returns the load to be timed.

const COMMENT = 'word '.repeat(2000);

async function commentedTasks({ sql }, guild, tasks, comments) {
  const ids = await addTasksLike(sql, guild, tasks);
  await addComments(sql, guild, ids, comments, COMMENT);
  return ids;
}

/** About 1,700 selections, once its fragments are spread out. */
const spreadingDocument = (guild, n) => `query Q${n} { ${aliases(12, `guild(id: "${guild.id}") { ...G }`)} }
  fragment G on Guild { ${aliases(10, 'project(id: "default") { ...P }')} } fragment P on Project { ${aliases(12, 'name')} }`;

export const CASES = {
  padded: {
    title: '600 different documents, each with a 1.9 MB comment, with no credential',
    prepare: (_, __, size) => async (server) => {
      for (let n = 0; n < 600 * size; n++)
        served(await graphql(server, `query Q${n} { __typename } #${'x'.repeat(1_900_000)}`));
    },
  },

  fragments: {
    title: '500 documents with fragments, four times each',
    prepare: (_, guild, size) => async (server) => {
      for (let n = 0; n < 2000 * size; n++)
        served(await graphql(server, spreadingDocument(guild, n >> 2), guild.owner));
    },
  },

  blockers: {
    title: 'REST, 100 tasks that each wait for 120 with long descriptions',
    async prepare({ sql }, guild, size) {
      await addBlockedTasks(sql, guild, 120 * size, { description: 'word '.repeat(10_000) });
      return async (server) =>
        served(await rest(server, guild.tasks, { as: guild.owner }), 100 * 120 * size * 36);
    },
  },

  'comment-ids': {
    title: 'The last 101 comments’ ids, on 100 tasks of 600 long comments',
    async prepare(site, guild, size) {
      await commentedTasks(site, guild, 100 * size, 600);
      const query = `{ guild(id: "${guild.id}") { tasks { nodes { comments(last: 101) { nodes { id } } } } } }`;
      return async (server) => served(await graphql(server, query, guild.owner), 100 * size * 101 * 36);
    },
  },

  'long-list': {
    title: 'REST, 100 tasks of 100 long comments, five readers',
    async prepare(site, guild, size) {
      await commentedTasks(site, guild, 100 * size, 100);
      return (server) =>
        race(5, async () => served(await rest(server, guild.tasks, { as: guild.owner }), 100e6 * size));
    },
  },

  resume: {
    title: 'A stream resumed 100 edits back, selecting 600 long comments',
    async prepare(site, guild, size) {
      const [id] = await commentedTasks(site, guild, 1, 600);
      const variables = { guildId: guild.id, after: await editTimes(guild, id, 100 * size) };
      return async (server) => {
        const client = createClient({
          url: `${server.url.replace('http', 'ws')}/graphql`,
          webSocketImpl: WebSocket,
          connectionParams: { authorization: guild.owner.authorization },
          retryAttempts: 0,
        });
        let edit = 0;
        for await (const { data } of client.iterate({ query: CHANGES_WITH_COMMENTS, variables })) {
          assert.deepEqual(
            [data.changes.fields[0].to, data.changes.task.comments.nodes.length],
            [`Edit ${edit}`, 600],
          );
          if (++edit === 100 * size) break;
        }
        await client.dispose();
      };
    },
  },

  flood: {
    title: '1,600 documents of 500,000 characters, posted without waiting',
    prepare(_, guild, size) {
      const body = Buffer.from(
        JSON.stringify({ project_id: 'default', title: 'Long', content: 'word '.repeat(100_000) }),
      );
      return async (server) => {
        const answers = await race(1600 * size, () =>
          rest(server, `${guild.path}/documents`, { as: guild.owner, body }),
        );
        // A body that is refused as it arrives may find its connection closed before the refusal is read.
        answers.filter(({ status }) => status !== 0).forEach(servedOrToldToWait);
        assert(answers.some(({ status }) => status === 200));
      };
    },
  },

  counts: {
    title: '250 filtered counts of 20,000 tasks in one request, then 200 searches at once',
    alsoAsks: '/readyz',
    async prepare(site, guild, size) {
      await addTasks(site, guild, 20_000, { bare: true });
      const counts = aliases(250 * size, 'tasks(first: 1, filter: { overdue: false }) { totalCount }');
      return async (server) => {
        servedOrToldToWait(await graphql(server, `{ guild(id: "${guild.id}") { ${counts} } }`, guild.owner));
        const search = (n) => rest(server, `${guild.path}/search?q=import&n=${n}`, { as: guild.owner });
        (await race(200 * size, search)).forEach(servedOrToldToWait);
      };
    },
  },

  booking: {
    title: 'A booking page of 366 days in 5-minute steps, for 50 hosts of 500 daily series',
    async prepare(site, guild, size) {
      const { calendarKey } = await addBusyHosts(site.sql, guild, 50, 500 * size);
      return async (server) => served(await rest(server, `/calendar/booking/${calendarKey}?days=366`));
    },
  },
};
