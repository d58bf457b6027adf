import path from 'node:path';
import { SECOND } from '../../../platform/clock';
import { KeyedLimit } from '../../../platform/keyed-limit';
import { KeyedQueue } from '../../../platform/keyed-queue';
import { answerOfThread } from '../../../platform/threads';
import { FeedProblem, type Pair } from './timetable';

// One line of a feed can ask for any amount of work, so feeds are parsed and expanded in threads with bounds.

const BOUNDS = { ms: 15 * SECOND, heapMb: 384 };

export interface FeedWork {
  source: { bytes: Uint8Array; ownersZone: string } | { timetable: string };
  range: Pair;
}

/** Both as JSON: the timetable, and its busy times in the range. */
export interface FeedResult {
  timetable: string;
  busy: string;
}

const ofEachGuild = new KeyedQueue();
const ofTheNode = new KeyedLimit(3);

/** A guild has one thread at a time, so its feeds cannot take them all. */
export async function workOnFeed(guildId: string, work: FeedWork): Promise<FeedResult> {
  const thread = path.join(__dirname, 'feed-thread');
  const result = await ofEachGuild.run(guildId, () =>
    ofTheNode.run('all', () => answerOfThread<FeedResult | { problem: string }>(thread, work, BOUNDS)),
  );
  if (!result) throw new FeedProblem('takes too much time or memory to work through');
  if ('problem' in result) throw new FeedProblem(result.problem);
  return result;
}
