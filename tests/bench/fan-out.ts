import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import WebSocket from 'ws';
import { race, until } from '../support/waiting';
import { ask, newBoard } from './boards';
import { alternate, options, percentile, report } from './measure';
import { install, startFloor, startProduct } from './servers';

const QUERY =
  'subscription ($guildId: ID!) { changes(guildId: $guildId) { cursor type task { id number text status position } } }';
const KINDS = 10;

/** 1,000 members in ten roles, each with a project of its own. Nine of the roles also see the board that changes. */
async function mixedMembers({ operator }, board) {
  const { owner, path } = board;
  await board.close();
  await owner.ok.put(`${path}/permissions/preset`, { preset: 'member', user_id: board.caller.id });
  const roleIds = await race(KINDS, async (kind) => {
    const { id: role_id } = await owner.ok.post(`${path}/roles`, { name: `Role ${kind}` });
    const grant = (project_id) =>
      owner.ok.put(`${path}/permissions/preset`, {
        preset: kind % 2 ? 'member' : 'viewer',
        role_id,
        project_id,
      });
    await grant((await board.newProject()).id);
    if (kind > 0) await grant(board.project.id);
    return role_id;
  });
  const members = [];
  while (members.length < 1000) {
    const batch = await race(KINDS, async (kind) => {
      const { id } = await operator.ok.post('/users', { name: 'Member' });
      await operator.ok.put(`${path}/members/${id}`, { role_ids: [roleIds[kind]] });
      return {
        key: (await operator.ok.post('/apikeys', { name: 'Board', user_id: id })).key,
        sees: kind > 0,
      };
    });
    members.push(...batch);
  }
  return members;
}

/** Sockets on one server, and the delay from sending each write to each delivery of it. */
class Audience {
  sockets = [];
  seeing = 0;
  delays = [];

  constructor(server, board) {
    Object.assign(this, { server, board });
  }

  async join({ key, sees }, speaksGraphql) {
    const socket = new WebSocket(`${this.server.url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
    await once(socket, 'open');
    if (speaksGraphql) {
      socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${key}` } }));
      await once(socket, 'message');
      socket.send(
        JSON.stringify({
          id: '1',
          type: 'subscribe',
          payload: { query: QUERY, variables: { guildId: this.board.id } },
        }),
      );
    }
    socket.on('message', (data) => {
      if (!sees) throw new Error('A change reached someone who may not see it.');
      this.delays.push(performance.now() - Number(JSON.parse(data).payload.data.changes.task.text));
    });
    this.seeing += Number(sees);
    this.sockets.push(socket);
  }

  /** Ten changes a second. Every delivery must arrive. */
  async round() {
    const changes = Math.max(20, 10 * options.seconds);
    const before = await this.server.probe();
    this.delays = [];
    await race(changes, (n) =>
      pause(n * 100).then(() => ask(this.server, this.board.create(String(performance.now())))),
    );
    await until(() => this.delays.length === changes * this.seeing);
    const { statements, rss } = await this.server.probe();
    return {
      p99: percentile(this.delays, 0.99),
      statements: (statements - before.statements) / changes,
      mb: rss / 2 ** 20,
    };
  }
}

export async function fanOut() {
  const site = await install();
  const board = await newBoard(site);
  const members = await mixedMembers(site, board);
  const floorBoard = await newBoard(site);
  await site.sql('vacuum analyze');
  // A fresh process, so that its memory is that of serving subscribers and not of setting them up.
  await site.product.stop();
  const ours = new Audience(await startProduct(site.env), board);
  const bare = new Audience(await startFloor(site), floorBoard);

  const subscribe = async (some) => {
    for (const member of some) await ours.join(member, true);
    // Subscribing has no acknowledgement, so wait until the server has gone quiet.
    const sent = async () => (await ours.server.probe()).statements;
    await until(async () => (await sent()) + 3 > (await pause(300).then(sent)));
  };
  await subscribe(members.slice(0, 100));
  const { few } = await alternate({ few: () => ours.round() });
  await subscribe(members.slice(100));
  for (const member of members.filter(({ sees }) => sees)) await bare.join(member, false);
  const { product, floor } = await alternate({ product: () => ours.round(), floor: () => bare.round() });
  for (const socket of [...ours.sockets, ...bare.sockets]) socket.terminate();

  const pick = (rounds, figure) => rounds.map((round) => round[figure]);
  report('1,000 subscribers, p99 from write to delivery', ' ms', pick(product, 'p99'), {
    against: pick(floor, 'p99'),
    atMost: 1.5,
  });
  report('1,000 subscribers, resident memory', ' MB', pick(product, 'mb'), { atMost: 250 });
  report('1,000 subscribers, statements a change', '', pick(product, 'statements'), {
    against: pick(few, 'statements'),
    name: '100 subscribers',
    atMost: 1.1,
  });
}
