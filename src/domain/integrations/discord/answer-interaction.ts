import {
  type APIInteractionResponse as Response,
  InteractionResponseType as Answer,
  InteractionType,
  MessageFlags,
} from 'discord-api-types/v10';
import { z } from 'zod';
import type { DiscordRequestInput } from '../../../../schema/discord';
import { AppError } from '../../../platform/errors';
import { validate } from '../../../platform/validation';
import { Context } from '../../kernel/context';
import { Idempotency } from '../../kernel/idempotency';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { tasksByIds } from '../../work/tasks/read-tasks';
import { inTime } from '../chat-app/in-time';
import { apologyFor, aside, isOpenToAll, refusalAside, type Reply } from '../chat-app/reply';
import { parseBody } from '../chat-app/signed-requests';
import { cardOf } from '../chat-app/task-card';
import { admit } from './admit';
import { choicesFor } from './autocomplete';
import { runCommand } from './commands';
import { sendLateAnswer } from './discord.jobs';
import type { RemoveMember } from './follow-members';
import { type Interaction, interactionShape, requireSignature } from './interaction';
import { actingAs } from './links';
import { replyMessage } from './messages';
import { findServers, holdsJoinRole, type Server } from './servers';

interface Caller {
  server: Server;
  reader: Reader;
}

async function callerOf(
  system: Context,
  { id, guild_id, member }: Interaction,
  remove: RemoveMember,
): Promise<Caller> {
  const refuse = (why: string) => new AppError('NOT_A_MEMBER', why);
  if (!guild_id || !member) throw refuse('Use this in your server, not in a direct message.');
  const [server] = await findServers(system.services.db, { serverId: guild_id });
  if (!server)
    throw refuse(
      "No workspace is connected to this server. A workspace's owner connects it in its settings.",
    );
  const link = await admit(system, server, member, remove);
  if (!link)
    throw refuse(
      "You hold no role that may join this server's workspace. Ask its owner. If you are a member already, link Discord on your profile there.",
    );
  const ctx = await actingAs(system, link);
  ctx.idempotency = new Idempotency(`discord ${id}`, id);
  return { server, reader: await read(ctx, server.guildId) };
}

/** Anyone on the server may be reading the channel. So all of them must be free to join, and would then see this. */
function isForChannel({ server, reader }: Caller, { confidential, projectIds, more }: Reply): boolean {
  if (confidential || reader.guild.privateResponses || !holdsJoinRole(server, [])) return false;
  // A count of what is left out tells of every project that the caller sees.
  const told = more ? reader.access.projectsWith('VIEW_TASKS') : projectIds;
  return told.every((projectId) => isOpenToAll(reader, projectId));
}

/** A reply about one task shows it as it is now. */
async function withCard(reader: Reader, reply: Reply): Promise<Reply> {
  const [task] = reply.task && !reply.card ? await tasksByIds(reader, [reply.task.id]) : [];
  if (!task) return reply;
  return {
    ...reply,
    task,
    card: await cardOf(reader, task),
    projectIds: [...reply.projectIds, task.projectId],
  };
}

async function replyTo({ server, reader: before }: Caller, interaction: Interaction): Promise<Reply> {
  const said = await runCommand(before, interaction);
  const reader = await read(before.ctx, before.guildId);
  const reply = await withCard(reader, said);
  return { ...reply, confidential: !isForChannel({ server, reader }, reply) };
}

/** A button brings its own message up to date, if all who see that may see the news. */
function responseWith(reply: Reply, { message }: Interaction): Response {
  const data = replyMessage(reply);
  if (message && reply.card && (!reply.confidential || message.flags & MessageFlags.Ephemeral))
    return { type: Answer.UpdateMessage, data };
  const flags = reply.confidential ? { flags: MessageFlags.Ephemeral } : {};
  return { type: Answer.ChannelMessageWithSource, data: { ...data, ...flags } };
}

async function answerCommand(
  { services }: Context,
  caller: Promise<Caller>,
  interaction: Interaction,
): Promise<Response> {
  const running = caller
    .then((found) => replyTo(found, interaction))
    .catch(refusalAside)
    .catch((error: unknown) => aside(apologyFor(services, error)));
  const reply = await inTime(running);
  if (reply) return responseWith(reply, interaction);

  const { token } = interaction;
  running
    .then((late) =>
      sendLateAnswer.enqueue({ sql: services.db, services }, { token, message: replyMessage(late) }),
    )
    .catch((err: unknown) => services.log.warn({ err }, 'could not queue a late chat reply'));
  // Who sees an answer is fixed now, before we know what it holds.
  return { type: Answer.DeferredChannelMessageWithSource, data: { flags: MessageFlags.Ephemeral } };
}

/** Suggestions cannot be deferred or refused, so there are none instead. */
async function suggest(
  { services }: Context,
  caller: Promise<Caller>,
  interaction: Interaction,
): Promise<Response> {
  const finding = caller
    .then(({ reader }) => choicesFor(reader, interaction))
    .catch((err: unknown) => {
      if (!(err instanceof AppError)) services.log.error({ err }, 'could not suggest choices');
      return [];
    });
  return {
    type: Answer.ApplicationCommandAutocompleteResult,
    data: { choices: (await inTime(finding)) ?? [] },
  };
}

/** Answers what Discord has signed, or says in time that the answer will follow. */
export async function answerInteraction(
  ctx: Context,
  request: DiscordRequestInput,
  remove: RemoveMember,
): Promise<Response> {
  requireSignature(ctx, request);
  const body = parseBody(request.body);
  const { type } = validate(z.object({ type: z.enum(InteractionType) }), body, 'body');
  if (type === InteractionType.Ping) return { type: Answer.Pong };

  const interaction = validate(interactionShape, body, 'body');
  // The work may outlast the request.
  const system = new Context(ctx.services, { address: ctx.origin.address, source: 'CHAT' });
  const answer = type === InteractionType.ApplicationCommandAutocomplete ? suggest : answerCommand;
  return answer(system, callerOf(system, interaction, remove), interaction);
}
