import { Routes } from 'discord-api-types/v10';
import { MINUTE } from '../../../platform/clock';
import { Job, Sweep } from '../../kernel/background';
import type { Services } from '../../kernel/services';
import { COMMAND_DEFINITIONS } from './command-definitions';
import { callDiscord, hasDiscordApp } from './discord-api';
import type { Message } from './messages';

const registered = new WeakSet<Services>();

/** Once for each start, and again only if that failed. Discord replaces the whole list, and keeps what is unchanged. */
export const registerDiscordCommands = new Sweep(
  'register-discord-commands',
  5 * MINUTE,
  async ({ services }) => {
    if (!hasDiscordApp(services) || registered.has(services)) return;
    const route = Routes.applicationCommands(services.settings.DISCORD_APPLICATION_ID ?? '');
    await callDiscord(services, 'put', route, { body: COMMAND_DEFINITIONS });
    registered.add(services);
  },
);

/** Fills in a deferred answer. Discord may not know of it for some seconds; the last try is within its token's 15 minutes. */
export const sendLateAnswer = new Job<{ token: string; message: Message }>(
  'send-late-discord-answer',
  async ({ services }, { token, message }) => {
    const route = Routes.webhookMessage(services.settings.DISCORD_APPLICATION_ID ?? '', token);
    await callDiscord(services, 'patch', route, { body: message, auth: false });
  },
  { maxAttempts: 7 },
);
