import type { Instant } from '../../../entities/columns';
import { DAY, HOUR, later } from '../../platform/clock';
import { guildSweep } from '../kernel/guild-sweep';
import { findGuildsToPrune, pruneChanges } from './retention.sql';

const KEPT_DAYS = 90;
const BATCH = 2000;

const cutOff = (now: Instant) => later(now, -KEPT_DAYS * DAY);

export const [pruneLog, pruneLogInGuild] = guildSweep('prune-log', {
  everyMs: HOUR,
  findGuilds: (db, now) => findGuildsToPrune(db, cutOff(now)),
  async step({ sql, guildId, head, now }) {
    const [mark] = await pruneChanges(sql, guildId, head.prunedThrough, cutOff(now), BATCH);
    return mark?.prunedThrough === head.prunedThrough + BATCH;
  },
});
