import { MINUTE } from '../../../platform/clock';
import { guildSweep } from '../../kernel/guild-sweep';
import { WallClock } from '../../text/wall-clock';
import { addToDays, findGuildsWithNewFacts, findNewFacts } from './facts.sql';

const BATCH = 2000;

/** Adds new facts to their days, so that a chart reads a row for each day and not one for each step of each task. */
export const [sumFacts, sumFactsInGuild] = guildSweep('sum-facts', {
  everyMs: MINUTE,
  findGuilds: (db) => findGuildsWithNewFacts(db),
  async step({ sql, guildId, guild }) {
    const facts = await findNewFacts(sql, guildId, BATCH);
    const clock = WallClock.in(guild.timezone);
    await addToDays(
      sql,
      guildId,
      facts.map(({ projectId }) => projectId),
      facts.map(({ id }) => id),
      facts.map(({ at }) => clock.dayAt(Date.parse(at))),
    );
    return facts.length === BATCH;
  },
});
