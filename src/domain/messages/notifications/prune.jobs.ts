import { DAY, HOUR, later } from '../../../platform/clock';
import { Sweep } from '../../kernel/background';
import { dropOld, dropOrphanMentions } from './inbox.sql';

const KEPT_MS = 90 * DAY;
const BATCH = 5000;

export const pruneNotifications = new Sweep('prune-notifications', HOUR, async ({ services, now }) => {
  while ((await dropOld(services.db, later(now, -KEPT_MS), BATCH)).length === BATCH);
});

export const pruneMentions = new Sweep('prune-mentions', DAY, async ({ services }) => {
  while ((await dropOrphanMentions(services.db, BATCH)).length === BATCH);
});
