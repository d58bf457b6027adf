import type { Row } from '../../../../entities/columns';
import { Comment } from '../../../../entities/comment';
import { Coworker } from '../../../../entities/coworker';
import { Task } from '../../../../entities/task';
import { AppError } from '../../../platform/errors';
import type { Attempt } from '../../../platform/jobs/worker';
import { hasModel } from '../../../platform/model';
import type { Context } from '../../kernel/context';
import { readAsMembers, readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { inGuildAsSystem } from '../../kernel/write';
import { addComment } from '../../work/comments/comments';
import { MAX_COMMENTS } from '../../work/tasks/read-task-children';
import { askAtExpenseOf } from '../ai/allowance';
import { clip } from '../ai/prompts';
import { reportJobFailure } from '../webhooks/report-failure';
import { promptFor } from './coworker-prompt';
import type { Cue } from './cues';
import { worksIn } from './read-coworkers';

/** The comment's id is chosen beforehand, so that a job which runs twice comments once. */
export type Turn = Cue & { guildId: string; commentId: string };

type Outcome = { text: string } | { reason: string };

export const TURN_JOB = 'coworker-turn';

const COMMENT_TOKENS = 1500;
const MAX_COMMENT_BYTES = 9999;

/** What the turn is about, unless things have moved on so that there is nothing to say. */
async function sceneOf(reader: Reader, turn: Turn) {
  const [coworker] = await reader.byIds(Coworker, [turn.coworkerId]);
  const [task] = await reader.byIds(Task, [turn.taskId]);
  if (!coworker?.enabled || !task || task.inBin || task.commentCount >= MAX_COMMENTS) return undefined;
  if (turn.cause === 'assignment' && !task.assignedUserIds.includes(coworker.id)) return undefined;

  const ids = turn.cause === 'mention' ? [turn.commentId, turn.mentionId] : [turn.commentId];
  const comments = await reader.children(Comment, { id: ids }).execute<Row<Comment>[]>();
  if (comments.some(({ id }) => id === turn.commentId)) return undefined;
  const [mention] = comments;
  return turn.cause === 'mention' && !mention ? undefined : { coworker, task, mention };
}

async function compose(system: Reader, turn: Turn, attempt: Attempt): Promise<Outcome | undefined> {
  const scene = await sceneOf(system, turn);
  if (!scene) return undefined;
  if (!worksIn(system, scene.coworker, scene.task.projectId)) return { reason: 'OUT_OF_SCOPE' };
  if (!hasModel(system.services.settings)) return { reason: 'AI_NOT_CONFIGURED' };

  const payerId = (turn.cause === 'mention' ? turn.writerId : scene.coworker.sponsorSeatId) ?? '';
  const payer = (await readAsMembers(system, [payerId])).get(payerId);
  if (turn.cause !== 'mention' && payer?.member.seat !== 'PRO') return { reason: 'NO_SPONSOR' };
  if (!payer) return undefined;
  try {
    return await askAtExpenseOf(payer, await promptFor(payer, scene, turn.cause), COMMENT_TOKENS);
  } catch (error) {
    if (!(error instanceof AppError) || (error.code === 'AI_PROVIDER_FAILED' && !attempt.isLast)) throw error;
    await reportJobFailure(system.ctx, {
      name: TURN_JOB,
      payload: turn,
      attempt: { ...attempt, isLast: true },
    });
    return { reason: error.code };
  }
}

/** Has the coworker comment, or notes in the task's history why it could not. */
export async function takeTurn(ctx: Context, turn: Turn, attempt: Attempt): Promise<void> {
  const outcome = await compose(await readAsSystem(ctx, turn.guildId), turn, attempt);
  if (!outcome) return;
  await inGuildAsSystem(
    ctx,
    turn.guildId,
    async (tx) => {
      // The model took its time, so everything is looked at again.
      const scene = await sceneOf(tx, turn);
      if (!scene) return;
      const task = await tx.get(Task, turn.taskId);
      if ('reason' in outcome) {
        const fields = [{ field: 'reason', to: outcome.reason }];
        tx.record('coworker.skipped', scene.coworker, { parent: task, taskId: task.id, fields });
      } else if (worksIn(tx, scene.coworker, task.projectId)) {
        const text = clip(outcome.text, MAX_COMMENT_BYTES);
        const comment = { id: turn.commentId, text, authorId: turn.coworkerId, byAi: true };
        await addComment(tx, task, comment);
      }
    },
    { actorId: turn.coworkerId },
  );
}
