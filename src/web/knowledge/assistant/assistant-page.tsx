import './assistant.css';
import { ArrowUp, LoaderCircle, Sparkles, SquarePen } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { graphql, type ResultOf } from '../../../client/graphql';
import { codeOf, messageOf } from '../../api/failures';
import { useRead } from '../../api/use-read';
import { useChangeCount, useWorkspace } from '../../live/workspace';
import { useHeading } from '../../shell/frame';
import { Button } from '../../ui/button';
import { datesOf } from '../../ui/dates';
import { ConfirmButton } from '../../ui/dialog';
import { useDraft } from '../../ui/drafts';
import { Empty, Loaded, Notice } from '../../ui/states';
import { AnswerText } from './answer';
import { useConversation } from './use-conversation';

const ASSISTANT = graphql(`
  query Assistant($guildId: ID!) {
    guild(id: $guildId) {
      hasModel
      aiAllowance {
        allowanceTokens
        remainingTokens
        periodEnd
      }
    }
  }
`);

type Allowance = NonNullable<ResultOf<typeof ASSISTANT>['guild']>['aiAllowance'];

const OPENERS = ['What should I work on next?', 'Which deadlines are coming up?'];

const NoModel = () => (
  <Empty icon={Sparkles} title="The assistant needs a language model">
    <p>
      It answers questions from your tasks and documents. Whoever runs this service turns it on by starting it
      with these settings.
    </p>
    <div className="model-setup">
      <h2>A model of your own, such as one in Ollama</h2>
      <pre>{'OPENAI_BASE_URL=http://127.0.0.1:11434/v1\nAI_MODEL=<the model’s name>'}</pre>
      <h2>Or one of OpenAI’s</h2>
      <pre>{'OPENAI_API_KEY=<your key>\nAI_MODEL=<the model’s name>'}</pre>
    </div>
    <p>
      Any server with OpenAI’s API will do. It is sent the passages that a question is about. The manual has
      the rest, in docs/ai.md.
    </p>
  </Empty>
);

function AllowanceLine({ allowanceTokens, remainingTokens, periodEnd }: Allowance) {
  const { guild } = useWorkspace();
  return (
    <small className="row grow">
      <meter aria-label="Allowance left" max={allowanceTokens} value={remainingTokens} />
      <span>
        {remainingTokens.toLocaleString('en')}
        <span className="wide-only"> of {allowanceTokens.toLocaleString('en')}</span> tokens left
        <span className="wide-only"> until {datesOf(guild).day(periodEnd)}</span>
      </span>
    </small>
  );
}

function Chat({
  conversation,
  allowance,
}: {
  conversation: ReturnType<typeof useConversation>;
  allowance: Allowance;
}) {
  const { guild } = useWorkspace();
  const { turns, error, isWaiting, ask, retry, clear } = conversation;
  const [typed = '', setTyped] = useDraft<string>(`question ${guild.id}`);
  const lastTurn = useRef<HTMLElement>(null);
  useEffect(() => void lastTurn.current?.scrollIntoView(), [turns.length, isWaiting]);

  function send() {
    if (isWaiting || !typed.trim()) return;
    ask(typed.trim());
    setTyped(undefined);
  }

  return (
    <div className="assistant">
      {turns.length === 0 && (
        <Empty icon={Sparkles} title={`Ask about ${guild.name}`}>
          <p>
            Answers come from the tasks, comments and documents that you may see. A model can be wrong, so
            check its sources.
          </p>
          <div className="row wrap">
            {OPENERS.map((question) => (
              <Button key={question} onClick={() => ask(question)}>
                {question}
              </Button>
            ))}
          </div>
        </Empty>
      )}
      <div role="log" aria-label="Conversation">
        {turns.map(({ key, question, answer }, index) => (
          <article key={key} ref={index === turns.length - 1 ? lastTurn : undefined} className="stack">
            <p className="asked written" dir="auto">
              {question}
            </p>
            {answer && <AnswerText guildId={guild.id} answer={answer} />}
            {!answer && isWaiting && (
              <p className="row muted thinking">
                <LoaderCircle aria-hidden />
                Reading your workspace…
              </p>
            )}
            {!answer && !isWaiting && (
              <Notice tone="danger">
                <div className="row wrap">
                  <span className="grow">
                    {codeOf(error) === 'AI_ALLOWANCE_EXHAUSTED'
                      ? `Too little of your allowance is left for this. It is renewed on ${datesOf(guild).day(allowance.periodEnd)}.`
                      : messageOf(error)}
                  </span>
                  <Button onClick={retry}>Try again</Button>
                </div>
              </Notice>
            )}
          </article>
        ))}
      </div>
      <footer>
        <div className="composer">
          <textarea
            aria-label="Your question"
            placeholder={turns.length > 0 ? 'Ask a follow-up…' : 'Ask a question…'}
            dir="auto"
            rows={1}
            maxLength={2000}
            autoFocus
            value={typed}
            onChange={({ target }) => setTyped(target.value || undefined)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || event.shiftKey) return;
              event.preventDefault();
              send();
            }}
          />
          <Button
            look="primary"
            className="icon-only"
            icon={ArrowUp}
            aria-label="Ask"
            busy={isWaiting}
            onClick={send}
          />
        </div>
        <div className="row">
          <AllowanceLine {...allowance} />
          {turns.length > 0 && (
            <ConfirmButton
              look="quiet"
              icon={SquarePen}
              label="Start over"
              confirm="Start over"
              onConfirm={() => Promise.resolve(clear())}
            >
              This conversation is kept only in this browser, and will be gone.
            </ConfirmButton>
          )}
        </div>
      </footer>
    </div>
  );
}

export default function AssistantPage() {
  const { guild } = useWorkspace();
  const conversation = useConversation(guild.id);
  const seatChanges = useChangeCount(({ entityId }) => entityId === guild.me.id);
  const reading = useRead(ASSISTANT, { guildId: guild.id }, `${seatChanges} ${conversation.isWaiting}`);
  useHeading('Assistant', 'assistant');
  return (
    <Loaded of={reading}>
      {({ guild }) =>
        guild?.hasModel ? <Chat conversation={conversation} allowance={guild.aiAllowance} /> : <NoModel />
      }
    </Loaded>
  );
}
