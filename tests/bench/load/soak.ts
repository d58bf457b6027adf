import { race } from '../../support/waiting';
import { newBoard } from '../boards';
import { report } from '../measure';
import { graphql, rest, served } from './send';

const FIELDS = ['id', 'text', 'description', 'status', 'deadline', 'labels { name }', 'column { name }'];

/** Of ten requests, three bring a document that is new, and two one that comes a few times and is then dropped. */
function request(server, board, n) {
  const { caller: as, taskIds, tasks } = board;
  const task = taskIds[n % taskIds.length];
  const document = (variant) => {
    const fields = FIELDS.filter((_, bit) => (variant >> bit) & 1).join(' ');
    return `query Q${variant} { guild(id: "${board.id}") { task(id: "${taskIds[variant % 20]}") { n${variant}: number ${fields} } } }`;
  };
  switch (n % 10) {
    case 0:
      return rest(
        server,
        `${tasks}/${task}`,
        n % 100 ? { as } : { as, method: 'PUT', body: { text: `Edit ${n}` } },
      );
    case 1:
      return rest(server, `${tasks}?limit=3&n=${n}`, { as });
    case 2:
      return rest(server, `${board.path}/labels`, { as });
    case 3:
    case 4:
      return graphql(server, document(Math.floor(n / 30)), as);
    case 5:
    case 6:
      return graphql(server, document(1e6 + n), as);
    case 7:
      return graphql(server, `query Q${n} { __typename } # ${'padding '.repeat(n % 500)}`);
    default:
      return rest(server, `${tasks}/${taskIds[(n >> 4) % 20]}?n=${n >> 2}`, { as });
  }
}

export async function soak(site) {
  const board = await newBoard(site, 20);
  let sent = 0;
  async function heapAfter(count) {
    await race(10, async () => {
      while (sent < count) served(await request(site.product, board, sent++));
    });
    return [(await site.product.probe('collect')).heapUsed / 2 ** 20];
  }
  const early = await heapAfter(10_000);
  report('The heap after 100,000 mixed requests', ' MB', await heapAfter(100_000), {
    against: early,
    name: 'after 10,000',
    atMost: 1.1,
  });
}
