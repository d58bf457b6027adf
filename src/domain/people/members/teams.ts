import { z } from 'zod';
import { Team } from '../../../../entities/team';
import { clearable, name, platformId } from '../../../../schema/rules';
import { AppError, taken } from '../../../platform/errors';
import { validate } from '../../../platform/validation';
import type { Context } from '../../kernel/context';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';
import { dropGrantsTo } from '../permissions/grants';
import { requireAllOf } from '../permissions/handing-out';
import { dropTeamFromMembers } from './members.sql';

const MAX_TEAMS = 1000;

const teamInput = z.object({ id: clearable(platformId), name });
const teamPatch = z.object({ name: name.optional() });

export const createTeam = (ctx: Context, ref: GuildRef, given: unknown) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    tx.require('MANAGE_MEMBERS');
    const { id, name } = validate(teamInput, given);
    if (id && (await tx.lookUp(Team, id))) throw taken('id', 'team');
    if ((await tx.countAll(Team)) >= MAX_TEAMS)
      throw new AppError('QUOTA_EXCEEDED', `A guild can have ${MAX_TEAMS} teams. Delete one first.`);
    const team = tx.create(Team, { id: id ?? undefined, name });
    tx.record('team.created', team);
    return team;
  });

export const updateTeam = (ctx: Context, ref: RecordRef, given: unknown) =>
  inGuild(ctx, ref.guildId, async (tx) =>
    tx.update('team.updated', await tx.get(Team, ref.id, 'MANAGE_MEMBERS'), validate(teamPatch, given)),
  );

export const deleteTeam = (ctx: Context, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const team = await tx.get(Team, ref.id, 'MANAGE_MEMBERS');
    requireAllOf(tx, 'TEAM', team.id, 'taking');

    await dropTeamFromMembers(tx.sql, tx.guildId, team.id);
    await dropGrantsTo(tx, 'TEAM', team.id);
    tx.remove('team.deleted', team);
    tx.recordAccessChange();
    return team.id;
  });
