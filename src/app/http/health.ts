import { Router } from 'express';
import type { Services } from '../../domain/kernel/services';

/** `/healthz` says that the process lives; `/readyz`, that it can reach its database. */
export const health = ({ db }: Services) =>
  Router()
    .get('/healthz', (_, response) => response.json({ status: 'ok' }))
    .get('/readyz', async (_, response) => {
      await db.send('select 1');
      response.json({ status: 'ok' });
    });
