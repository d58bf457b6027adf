import { RESTJSONErrorCodes as Codes, Routes } from 'discord-api-types/v10';
import { z } from 'zod';
import type { Instant } from '../../../../entities/columns';
import { snowflake } from '../../../../schema/discord';
import type { Context } from '../../kernel/context';
import type { Services } from '../../kernel/services';
import { discordUser } from '../../people/identities/discord';
import { askDiscord, DiscordRefusal, isRefusal } from './discord-api';

// What Discord is asked about a server.

/** Discord's most. Its default is 1. */
const MEMBERS_A_PAGE = 1000;

const bitField = z.string().regex(/^\d{1,40}$/);

const server = z.object({
  id: snowflake,
  name: z.string(),
  owner_id: snowflake,
  roles: z.array(
    z.object({
      id: snowflake,
      name: z.string(),
      permissions: bitField,
      position: z.number(),
      tags: z.object({ bot_id: snowflake.optional() }).optional(),
    }),
  ),
});

export const serverMember = z.object({
  user: discordUser,
  nick: z.string().nullish(),
  roles: z.array(snowflake),
  /** They have yet to accept the server's rules. */
  pending: z.boolean().optional(),
  /** In the channel of an interaction. */
  permissions: bitField.optional(),
});

export type ServerFacts = z.output<typeof server> & { readAt: Instant };
export type ServerMember = z.output<typeof serverMember>;

export async function fetchServer({ services, now }: Context, serverId: string): Promise<ServerFacts> {
  try {
    return { ...(await askDiscord(server, services, 'get', Routes.guild(serverId))), readAt: now };
  } catch (error) {
    if (!isRefusal(error, Codes.UnknownGuild, Codes.MissingAccess)) throw error;
    throw new DiscordRefusal('The bot is not on this Discord server. Add it again.', Codes.UnknownGuild);
  }
}

/** `undefined` if Discord says that they are not on the server. Any other failure throws. */
export const fetchMember = (services: Services, serverId: string, discordUserId: string) =>
  askDiscord(serverMember, services, 'get', Routes.guildMember(serverId, discordUserId)).catch(
    (error: unknown) => {
      if (isRefusal(error, Codes.UnknownMember, Codes.UnknownUser)) return undefined;
      throw error;
    },
  );

function asMissingIntent(error: unknown): never {
  if (!isRefusal(error, Codes.MissingAccess)) throw error;
  throw new DiscordRefusal(
    "Discord does not list the members. This server's operator should turn on the bot's Server Members intent.",
  );
}

export async function* pagesOfMembers(services: Services, serverId: string): AsyncGenerator<ServerMember[]> {
  for (let after: string | undefined = '0'; after;) {
    const query: URLSearchParams = new URLSearchParams({ limit: String(MEMBERS_A_PAGE), after });
    const route = Routes.guildMembers(serverId);
    const page = await askDiscord(z.array(serverMember), services, 'get', route, { query }).catch(
      asMissingIntent,
    );
    yield page;
    after = page.length < MEMBERS_A_PAGE ? undefined : page.at(-1)?.user.id;
  }
}
