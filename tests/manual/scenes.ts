import { copyFileSync } from 'node:fs';

const sample = (shell, name, as) => copyFileSync(`tests/transfer/samples/${name}`, shell.path(as));

/**
 * For each page, `given` makes what its prose takes for granted, and may return variables for its GraphQL. `prints` is
 * what its examples must print beyond the answers that it shows.
 */
export const SCENES = {
  'docs/accounts.md': { prints: /"email":"me@example.com".*"url":"http.*\/invite\//s },
  'docs/ai.md': { prints: /"content":"Answer 2\.".*Answer 3\..*"usedTokens":300/s },
  'docs/booking.md': { prints: /"status":"pending".*"status":"confirmed"/s },
  'docs/chat-app.md': {
    // A request is signed with the time, and the service's clock stands still.
    given: ({ shell, service }) =>
      void shell.bash.stdin.write(`date() { echo ${service.clock.time / 1000}; }\n`),
  },
  'docs/dashboards.md': { given: () => ({ from: '2027-01-01', today: '2027-01-15', until: '2027-01-22' }) },
  'docs/graphql.md': {
    async given({ guild }) {
      const userId = guild.owner.id;
      const late = await guild.newTask({ text: 'Late', deadline: '2027-01-01', assigned_user_ids: [userId] });
      return { userId, taskId: (await guild.newTask()).id, neighbourId: late.id };
    },
    prints: /"text":"Late"/,
  },
  'docs/import-export.md': {
    given({ shell }) {
      sample(shell, 'trello-board.json', 'board.json');
      shell.write('tasks.csv', 'Title,Due date\nOrder toner,03/04/2027\n');
    },
    prints: /"state":"done".*"preview"/s,
  },
  'docs/notifications.md': { prints: /"unread_count":0.*"mail":\["assigned","mentioned"\]/s },
  'docs/page-domains.md': {
    given: ({ shell }) => copyFileSync('docs/insights.png', shell.path('logo.png')),
    prints: /"logo_url"/,
  },
  'docs/permissions.md': { prints: /"globalPermissions":\{\}.*"COMMENT_TASKS":true/s },
  'docs/search.md': { prints: /"document":\{"title":"Café rota"\}/ },
};
