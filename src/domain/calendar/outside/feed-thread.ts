import { parentPort, workerData } from 'node:worker_threads';
import { expandTimetable } from './expand-timetable';
import type { FeedResult, FeedWork } from './in-thread';
import { parseFeed } from './parse-feed';
import { FeedProblem, type Timetable } from './timetable';

// The thread that `in-thread.ts` starts for one calendar.

function resultOf({ source, range }: FeedWork): FeedResult | { problem: string } {
  try {
    const timetable =
      'timetable' in source
        ? (JSON.parse(source.timetable) as Timetable)
        : parseFeed(new TextDecoder().decode(source.bytes), source.ownersZone);
    return { timetable: JSON.stringify(timetable), busy: JSON.stringify(expandTimetable(timetable, range)) };
  } catch (error) {
    // The libraries throw plain errors at values that they cannot read, and quote the feed in them.
    return {
      problem: error instanceof FeedProblem ? error.message : 'has a time or a repeat rule that is not valid',
    };
  }
}

parentPort?.postMessage(resultOf(workerData as FeedWork));
