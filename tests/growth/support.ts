import { Transaction } from '../../src/platform/database/database';

/** The statements in the longest transaction that `work` makes or sets off. Sweeps run beside it, but make short ones. */
export async function statementsOf(service, work) {
  await service.settle();
  const send = jest.spyOn(Transaction.prototype, 'send');
  await work();
  await service.settle();
  const counts = new Map();
  for (const transaction of send.mock.contexts) counts.set(transaction, (counts.get(transaction) ?? 0) + 1);
  send.mockRestore();
  return Math.max(...counts.values());
}

/** Members with mail addresses, made by SQL. Returns their ids. */
export async function addMembers(service, guild, count, { roleIds = [], teamIds = [] } = {}) {
  const rows = await service.sql(
    `with made as (
       insert into users (id, name, email, is_operator, disabled, created_at)
       select id, 'Member', id || '@example.com', false, false, now()
       from (select gen_random_uuid()::text as id from generate_series(1, $2)) ids returning id)
     insert into members (guild_id, id, role_ids, team_ids, seat, bookable, created_at)
     select $1, id, $3, $4, 'PRO', false, now() from made returning id`,
    [guild.id, count, roleIds, teamIds],
  );
  return rows.map(({ id }) => id);
}
