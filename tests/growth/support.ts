import { Transaction } from '../../src/platform/database/database';

/** How many statements `work`, and all that it sets off, sends inside transactions. */
export async function statementsOf(service, work) {
  await service.settle();
  const send = jest.spyOn(Transaction.prototype, 'send');
  await work();
  await service.settle();
  const { length } = send.mock.calls;
  send.mockRestore();
  return length;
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
