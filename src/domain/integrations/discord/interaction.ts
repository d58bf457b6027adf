import { createPublicKey, verify } from 'node:crypto';
import { ApplicationCommandOptionType } from 'discord-api-types/v10';
import { z } from 'zod';
import { type DiscordRequestInput, snowflake } from '../../../../schema/discord';
import { type Context, unauthenticated } from '../../kernel/context';
import { discordUser } from '../../people/identities/discord';
import { isRecent } from '../chat-app/signed-requests';
import { serverMember } from './read-server';

// What Discord sends, and the proof that it did.

export function requireSignature({ services, now }: Context, request: DiscordRequestInput): void {
  const { body, timestamp, signature } = request;
  const publicKey = services.settings.DISCORD_PUBLIC_KEY;
  if (!publicKey)
    throw unauthenticated('The Discord app is not set up. An operator sets DISCORD_PUBLIC_KEY.');
  if (!timestamp || !signature) throw unauthenticated('Send X-Signature-Timestamp and X-Signature-Ed25519.');
  if (!isRecent(timestamp, now))
    throw unauthenticated("X-Signature-Timestamp must be within five minutes of the server's clock.");
  const x = Buffer.from(publicKey, 'hex').toString('base64url');
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  const isValid =
    /^[\da-f]{128}$/i.test(signature) &&
    verify(null, Buffer.from(timestamp + body), key, Buffer.from(signature, 'hex'));
  if (!isValid) throw unauthenticated('X-Signature-Ed25519 does not match the body and the public key.');
}

const option = z.object({
  name: z.string(),
  value: z.union([z.string(), z.number(), z.boolean()]).transform(String).optional(),
  focused: z.boolean().optional(),
});

const byId = <S extends z.ZodType>(shape: S) => z.record(z.string(), shape).optional();

const message = z.object({
  id: snowflake,
  channel_id: snowflake,
  content: z.string(),
  author: discordUser,
  mentions: z.array(discordUser).default([]),
});

export const interactionShape = z.object({
  id: snowflake,
  token: z.string().regex(/^[\w.:=-]+$/),
  guild_id: snowflake.optional(),
  /** Absent in a direct message. */
  member: serverMember.optional(),
  /** The message whose button was pressed. */
  message: z.object({ flags: z.int().default(0) }).optional(),
  data: z.object({
    name: z.string().optional(),
    options: z.array(option.extend({ type: z.int(), options: z.array(option).optional() })).default([]),
    custom_id: z.string().optional(),
    target_id: snowflake.optional(),
    resolved: z
      .object({
        users: byId(discordUser),
        channels: byId(z.object({ name: z.string().nullish() })),
        messages: byId(message),
      })
      .default({}),
  }),
});

export type Interaction = z.output<typeof interactionShape>;

/** The command's name, which for `/task add` is `add`, and the options that were filled in. */
export function commandOf({ data }: Interaction) {
  const subcommand = data.options.find(
    ({ type }) => type === Number(ApplicationCommandOptionType.Subcommand),
  );
  return {
    name: subcommand?.name ?? data.name ?? '',
    options: subcommand ? (subcommand.options ?? []) : data.options,
  };
}
