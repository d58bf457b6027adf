import { MINUTE } from '../../platform/clock';
import { hasDiscordApp } from '../integrations/discord/discord-api';
import { pollServer, takeDuePolls } from '../integrations/discord/poll';
import { Job, Sweep } from '../kernel/background';
import type { Context } from '../kernel/context';
import { ignoreGone } from '../kernel/gone';
import type { GuildRef } from '../kernel/refs';
import { removeMember } from './remove-member';

/** The next poll is the retry. */
export const pollDiscordServer = new Job<GuildRef>(
  'poll-discord-server',
  (ctx, { guildId }, { signal }) => pollServer(ctx, guildId, removeMember, signal).catch(ignoreGone),
  { maxAttempts: 1, readsFeeds: true },
);

export const pollDiscordNow = ({ services }: Context, guildId: string) =>
  pollDiscordServer.enqueue({ sql: services.db, services }, { guildId }, { key: `poll-discord ${guildId}` });

/** Without its gateway, Discord tells nobody who has left or whose roles have changed. */
export const pollDiscord = new Sweep('poll-discord', MINUTE, async (ctx) => {
  if (hasDiscordApp(ctx.services))
    for (const guildId of await takeDuePolls(ctx)) await pollDiscordNow(ctx, guildId);
});
