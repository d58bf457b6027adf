import { newId } from '../../../platform/ids';
import { Consumer, Job } from '../../kernel/background';
import { ignoreGone } from '../../kernel/gone';
import { cuesIn } from './cues';
import { takeTurn, type Turn, TURN_JOB } from './take-turn';

export const coworkerTurn = new Job<Turn>(
  TURN_JOB,
  (ctx, turn, attempt) => takeTurn(ctx, turn, attempt).catch(ignoreGone),
  { maxAttempts: 4, asksModel: true },
);

export const cueCoworkers = new Consumer('coworkers', async (reader, changes) => {
  const cues = await cuesIn(
    reader,
    changes.filter(({ source }) => source !== 'IMPORT'),
  );
  await coworkerTurn.enqueueAll(
    reader,
    cues.map((cue) => ({ ...cue, guildId: reader.guildId, commentId: newId() })),
  );
});
