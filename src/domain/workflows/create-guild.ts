import { randomBytes } from 'node:crypto';
import { UniqueConstraintViolationException } from '@mikro-orm/core';
import { DispatchMark } from '../../../entities/dispatch-mark';
import { Grant } from '../../../entities/grant';
import { Guild } from '../../../entities/guild';
import { GuildCounter } from '../../../entities/guild-counter';
import { Member } from '../../../entities/member';
import { permissionsOf } from '../../../entities/permission';
import { Project } from '../../../entities/project';
import { Role } from '../../../entities/role';
import { GuildCreateInput } from '../../../schema/guild';
import { type Unchecked, validateInput } from '../../../schema/input';
import type { Transaction } from '../../platform/database/database';
import { taken, unknownReference } from '../../platform/errors';
import { newId } from '../../platform/ids';
import { type Context, requireOperator } from '../kernel/context';
import { inAccounts } from '../kernel/write';
import { findUser } from '../people/accounts/users';
import { defaultSeat, ownersSeat } from '../people/members/set-member';
import { arrangeColumns } from '../work/projects/columns';
import { purgeGuild } from './delete-guild';

export const newEpoch = () => randomBytes(8).toString('hex');

/** A guild with all that it never lacks: its counter, its owner, `@everyone` and the default project. */
export async function foundGuild(
  ctx: Context,
  sql: Transaction,
  facts: Pick<Guild, 'id' | 'name' | 'ownerId'>,
) {
  const { id: guildId, ownerId } = facts;
  const createdAt = ctx.now;
  const add = <T extends object>(entity: T, data: Partial<T>) => sql.em.persist(Object.assign(entity, data));

  const guild = Object.assign(new Guild(), facts, { createdAt });
  sql.em.persist(guild);
  await sql.flush().catch((error: unknown) => {
    throw error instanceof UniqueConstraintViolationException ? taken('id', 'guild') : error;
  });
  add(new GuildCounter(), { guildId, epoch: newEpoch() });
  add(new DispatchMark(), { guildId });
  add(new Member(), { guildId, id: ownerId, seat: ownersSeat(defaultSeat(ctx.services.plans)), createdAt });
  add(new Role(), { guildId, id: guildId, name: '@everyone' });
  add(new Grant(), {
    guildId,
    id: newId(),
    subjectKind: 'ROLE',
    subjectId: guildId,
    permissions: permissionsOf('MEMBER'),
  });
  add(new Project(), {
    guildId,
    id: newId(),
    name: 'General',
    isDefault: true,
    creatorId: ownerId,
    columns: arrangeColumns(),
    createdAt,
  });
  ctx.forget(guildId);
  return guild;
}

export async function createGuild(ctx: Context, given: Unchecked<GuildCreateInput>) {
  const operator = requireOperator(ctx);
  const input = validateInput(GuildCreateInput, given);
  const ownerId = input.ownerId ?? operator.userId;
  // A deleted guild keeps its id until its last row is gone.
  if (input.id) await purgeGuild(ctx, input.id);
  return inAccounts(
    ctx,
    async (sql) => {
      if (!(await findUser(sql, { id: ownerId }))) throw unknownReference('ownerId', 'a user');
      return foundGuild(ctx, sql, { id: input.id ?? newId(), name: input.name, ownerId });
    },
    { asOperator: true },
  );
}
