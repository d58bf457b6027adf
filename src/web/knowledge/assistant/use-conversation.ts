import { useEffect, useEffectEvent, useState } from 'react';
import { graphql, type ResultOf } from '../../../client/graphql';
import { read } from '../../api/client';
import { randomKey } from '../../api/random-key';
import { keepDraft, readDraft, useDraft } from '../../ui/drafts';

const ASK = graphql(`
  query Ask($guildId: ID!, $messages: [ChatMessageInput!]!, $key: String) {
    chatAnswer(guildId: $guildId, messages: $messages, idempotencyKey: $key) {
      content
      tokens
      sources {
        id
        type
        title
        taskId
      }
    }
  }
`);

export type Answer = ResultOf<typeof ASK>['chatAnswer'];

interface Turn {
  /** Its idempotency key: asking again after a cut or a reload is not charged again. */
  key: string;
  question: string;
  answer?: Answer;
}

/** The service shows the model only the end of a conversation anyway. */
const MOST_TURNS_SENT = 10;

const messagesOf = (turns: Turn[]) =>
  turns
    .slice(-MOST_TURNS_SENT)
    .flatMap(({ question, answer }) => [
      { role: 'USER' as const, content: question },
      ...(answer ? [{ role: 'ASSISTANT' as const, content: answer.content }] : []),
    ]);

/** The service stores no conversation, so it is kept in the browser, as a draft is. */
export function useConversation(guildId: string) {
  const name = `conversation ${guildId}`;
  const [turns = [], setTurns] = useDraft<Turn[]>(name);
  const [failure, setFailure] = useState<{ key: string; error: unknown }>();
  const open = turns.find(({ answer }) => !answer);
  const error = open && failure?.key === open.key ? failure.error : undefined;
  const awaited = error === undefined ? open?.key : undefined;

  const fetchAnswer = useEffectEvent(async (key: string) => {
    try {
      const { chatAnswer: answer } = await read(ASK, { guildId, messages: messagesOf(turns), key });
      keepDraft(
        name,
        readDraft<Turn[]>(name)?.map((turn) => (turn.key === key ? { ...turn, answer } : turn)),
      );
    } catch (error) {
      setFailure({ key, error });
    }
  });
  useEffect(() => void (awaited && fetchAnswer(awaited)), [awaited]);

  const answered = turns.filter(({ answer }) => answer);
  return {
    turns,
    error,
    isWaiting: !!awaited,
    /** A question that got no answer gives way to the next. */
    ask: (question: string) => setTurns([...answered, { key: randomKey(), question }]),
    retry: () => setFailure(undefined),
    clear: () => setTurns(undefined),
  };
}
