import { type Request, type RequestHandler, type Response, Router } from 'express';
import {
  finishInstall,
  INSTALL_PATH,
  installUrl,
  requireInstallRequest,
} from '../../domain/integrations/discord/install';
import { Context } from '../../domain/kernel/context';
import type { Services } from '../../domain/kernel/services';
import { pollDiscordNow } from '../../domain/workflows/follow-discord.jobs';
import { AuthFlow, goTo, parameter, sendFailure } from './auth-flow';
import { originOf } from './origin';

/** The owner's trip to Discord, where they add the app to a server, and back to their workspace's settings. */
export function discordInstallRoutes(services: Services): Router {
  const { urls } = services;
  const flow = new AuthFlow<string | undefined>(services, INSTALL_PATH);
  const settingsOf = (guildId?: string) =>
    guildId ? `${urls.base}/g/${encodeURIComponent(guildId)}/settings/connections` : `${urls.base}/`;

  interface Visit {
    ctx: Context;
    request: Request;
    response: Response;
    /** Filled in as soon as it is known, so that a failure can lead back. */
    guildId?: string;
  }

  const step =
    (take: (visit: Visit) => Promise<void>): RequestHandler =>
    async (request, response) => {
      const ctx = new Context(services, originOf(request, urls, response, 'PAGES'));
      const visit: Visit = { ctx, request, response };
      await take(visit).catch((error: unknown) => {
        const link = { name: 'Go back', href: settingsOf(visit.guildId) };
        sendFailure(response, error, { title: 'Discord was not connected', link });
      });
    };

  const leave = step(async (visit) => {
    const token = parameter(visit.request, 'request');
    visit.guildId = (await requireInstallRequest(visit.ctx, token)).guildId;
    await flow.leave(visit.response, token, (checks) => installUrl(services, checks));
  });

  const comeBack = step(async (visit) => {
    const { ctx, request, response } = visit;
    const { answer, checks, errand } = flow.comeBack(request, response);
    const asked = await requireInstallRequest(ctx, errand);
    visit.guildId = asked.guildId;
    await finishInstall(ctx, asked, answer, checks);
    await pollDiscordNow(ctx, asked.guildId);
    goTo(response, settingsOf(asked.guildId));
  });

  return Router().get(INSTALL_PATH, leave).get(`${INSTALL_PATH}/callback`, comeBack);
}
