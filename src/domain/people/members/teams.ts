import { Team } from '../../../../entities/team';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { TeamCreateInput, TeamUpdateInput } from '../../../../schema/member';
import { AppError, taken } from '../../../platform/errors';
import { membersUnder, recordAccessChange } from '../../kernel/access-change';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { dropGrantsTo } from '../permissions/grants';
import { requireAllOf } from '../permissions/handing-out';
import { dropTeamFromMembers } from './members.sql';

const MAX_TEAMS = 1000;

export const createTeam = (ctx: ContextOrTransaction, ref: GuildRef, given: Unchecked<TeamCreateInput>) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    tx.require('MANAGE_MEMBERS');
    const { id, name } = validateInput(TeamCreateInput, given);
    if (id && (await tx.lookUp(Team, id))) throw taken('id', 'team');
    if ((await tx.countAll(Team)) >= MAX_TEAMS)
      throw new AppError('QUOTA_EXCEEDED', `A guild can have ${MAX_TEAMS} teams. Delete one first.`);
    const team = tx.create(Team, { id: id ?? undefined, name });
    tx.record('team.created', team);
    return team;
  });

export const updateTeam = (ctx: ContextOrTransaction, ref: RecordRef, given: Unchecked<TeamUpdateInput>) =>
  inGuild(ctx, ref.guildId, async (tx) =>
    tx.update(
      'team.updated',
      await tx.get(Team, ref.id, 'MANAGE_MEMBERS'),
      validateInput(TeamUpdateInput, given),
    ),
  );

export const deleteTeam = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const team = await tx.get(Team, ref.id, 'MANAGE_MEMBERS');
    requireAllOf(tx, 'TEAM', team.id, 'taking');

    const members = await membersUnder(tx, 'TEAM', team.id);
    await dropTeamFromMembers(tx.sql, tx.guildId, team.id);
    await dropGrantsTo(tx, 'TEAM', team.id);
    tx.remove('team.deleted', team);
    recordAccessChange(tx, members);
    return team.id;
  });
