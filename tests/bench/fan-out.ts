import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { v7 as uuid } from 'uuid';
import WebSocket from 'ws';
import { batchesOf } from '../../src/domain/kernel/id-lists';
import { digest, newSecret } from '../../src/platform/secrets';
import { race, until } from '../support/waiting';
import { ask, newBoard } from './boards';
import { alternate, options, percentile, report } from './measure';
import { install, startFloor, startProduct } from './servers';

const QUERY =
  'subscription ($guildId: ID!) { changes(guildId: $guildId) { cursor type task { id number text status position } } }';
const KINDS = 10;

/** Members in ten roles, each with a project of its own. Nine of the roles also see the board that changes. */
async function mixedMembers({ sql }, board, count) {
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
  const members = Array.from({ length: count }, (_, n) => ({
    id: uuid(),
    key: newSecret(),
    kind: n % KINDS,
  }));
  const rows = members.map(({ id, key, kind }) => ({ id, hash: digest(key), role_id: roleIds[kind] }));
  await sql(
    `with given as (select * from json_to_recordset($2) as x(id text, hash text, role_id text)),
     made as (insert into users (id, name, is_operator, disabled, created_at) select id, 'Member', false, false, now() from given),
     joined as (insert into members (guild_id, id, role_ids, team_ids, seat, bookable, created_at)
                select $1, id, array[role_id], '{}', 'NONE', false, now() from given)
     insert into credentials (id, kind, hash, user_id, name, scopes, created_at)
     select gen_random_uuid(), 'API_KEY', hash, id, 'Board', '{read}', now() from given`,
    [board.id, JSON.stringify(rows)],
  );
  return members.map(({ key, kind }) => ({ key, sees: kind > 0 }));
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

  /** Every delivery must arrive. */
  async round(changesASecond) {
    const changes = Math.max(10, changesASecond * options.seconds);
    const before = await this.server.probe();
    this.delays = [];
    await race(changes, (n) =>
      pause((n * 1000) / changesASecond).then(() =>
        ask(this.server, this.board.create(String(performance.now()))),
      ),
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
  const members = await mixedMembers(site, board, 10_000);
  const floorBoard = await newBoard(site);
  await site.sql('vacuum analyze');
  // A fresh process, so that its memory is that of serving subscribers and not of setting them up.
  await site.product.stop();
  const ours = new Audience(await startProduct(site.env), board);
  const bare = new Audience(await startFloor(site), floorBoard);

  const pick = (rounds, figure) => rounds.map((round) => round[figure]);
  async function growTo(count) {
    for (const some of batchesOf(members.slice(ours.sockets.length, count), 50)) {
      await Promise.all(some.map((member) => ours.join(member, true)));
      await Promise.all(some.filter(({ sees }) => sees).map((member) => bare.join(member, false)));
    }
    // Subscribing has no acknowledgement, so wait until the server has gone quiet.
    const sent = async () => (await ours.server.probe()).statements;
    await until(async () => (await sent()) + 3 > (await pause(300).then(sent)));
  }

  await growTo(100);
  const { few } = await alternate({ few: () => ours.round(10) });
  for (const [count, changesASecond, slower, mb] of [
    [1000, 10, 1.5, 250],
    [10_000, 2, 1.3, 600],
  ]) {
    await growTo(count);
    const { product, floor } = await alternate({
      product: () => ours.round(changesASecond),
      floor: () => bare.round(changesASecond),
    });
    const who = `${count.toLocaleString('en')} subscribers`;
    report(`${who}, p99 from write to delivery`, ' ms', pick(product, 'p99'), {
      against: pick(floor, 'p99'),
      atMost: slower,
    });
    report(`${who}, resident memory`, ' MB', pick(product, 'mb'), { atMost: mb });
    if (count === 1000)
      report(`${who}, statements a change`, '', pick(product, 'statements'), {
        against: pick(few, 'statements'),
        name: '100 subscribers',
        atMost: 1.1,
      });
  }
  for (const socket of [...ours.sockets, ...bare.sockets]) socket.terminate();
}
