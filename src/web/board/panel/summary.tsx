import { Sparkles } from 'lucide-react';
import { useState } from 'react';
import { read } from '../../api/client';
import { graphql, type ResultOf } from '../../../client/graphql';
import { useAction } from '../../api/use-action';
import { Button } from '../../ui/button';
import { counted } from '../../ui/counted';
import { Notice } from '../../ui/states';
import { useBoard } from '../board-context';

const SUMMARY = graphql(`
  query CommentSummary($guildId: ID!, $taskId: ID!) {
    commentSummary(guildId: $guildId, taskId: $taskId) {
      summary
      source
      commentCount
      omittedCount
    }
  }
`);

const SOURCES = { MODEL: 'Written by a language model', EXTRACT: 'Sentences picked' };

/** Made only on request, since a model's answer is charged to the member. */
export function Summary({ taskId }: { taskId: string }) {
  const { guild } = useBoard();
  const [made, setMade] = useState<ResultOf<typeof SUMMARY>['commentSummary']>();
  const { run, busy, error } = useAction();
  const summarise = async () => setMade((await read(SUMMARY, { guildId: guild.id, taskId })).commentSummary);

  return (
    <>
      <Button className="summarise" icon={Sparkles} busy={busy} onClick={() => run(summarise)}>
        {made ? 'Summarise again' : 'Summarise'}
      </Button>
      {error && <Notice tone="danger">{error}</Notice>}
      {made && (
        <Notice>
          <p className="written" dir="auto">
            {made.summary}
          </p>
          <small>
            {SOURCES[made.source]} from {counted(made.commentCount, 'comment')}
            {made.omittedCount > 0 && `, of which the oldest ${made.omittedCount} were left unread`}
          </small>
        </Notice>
      )}
    </>
  );
}
