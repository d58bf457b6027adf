import { Router } from 'express';
import { Context, requireOperator } from '../../domain/kernel/context';
import type { Services } from '../../domain/kernel/services';
import type { Metrics } from '../metrics';
import { originOf } from './origin';

/** `/healthz` says that the process lives; `/readyz`, that its database can serve. `/metrics` is for operators. */
export const health = (services: Services, metrics: Metrics) =>
  Router()
    .get('/healthz', (_, response) => response.json({ status: 'ok' }))
    .get('/readyz', async (_, response) => {
      await services.db.checkReady();
      response.json({ status: 'ok' });
    })
    .get('/metrics', async (request, response) => {
      const ctx = (response.locals.ctx = new Context(services, originOf(request, services.urls)));
      await ctx.identify();
      requireOperator(ctx);
      const { contentType, text } = await metrics.scrape();
      response.writeHead(200, { 'content-type': contentType, 'cache-control': 'no-store' }).end(text);
    });
