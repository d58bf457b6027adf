import './panel.css';
import { SearchX, Trash2, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import { useRead } from '../../api/use-read';
import { Button, IconButton } from '../../ui/button';
import { Empty, Loaded, Loading } from '../../ui/states';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import { boardHref } from '../links';
import type { Card } from '../sync/documents';
import { updateTask } from '../sync/edits';
import { Attachments } from './attachments';
import { Comments } from './comments';
import { Dependencies } from './dependencies';
import { DETAILS, type Details } from './details';
import { History } from './history';
import { InlineText } from './inline-text';
import { Properties } from './properties';
import { Subtasks } from './subtasks';

const FIRST_COMMENTS = 50;
const ALL_COMMENTS = 2000;

/** For a link to a task that has left this board, or one that leaves while it is open. */
function Elsewhere({ task }: { task?: Details | null }) {
  const { store, guild, project, can } = useBoard();
  if (!task) return <Empty icon={SearchX} title="This task was deleted, or you may not see it" />;
  // The card and the details are a moment apart.
  if (!task.inBin && task.projectId === project.id) return <Loading />;
  return (
    <Empty icon={task.inBin ? Trash2 : SearchX} title={`#${task.number} ${task.text}`}>
      <p>{task.inBin ? 'This task is in the bin.' : 'This task is in another project.'}</p>
      {task.inBin ? (
        can('MANAGE_TASKS') && (
          <Button onClick={() => void updateTask(store, task.id, { inBin: false })}>Restore</Button>
        )
      ) : (
        <Link
          className="button plain"
          href={boardHref({ guildId: guild.id, projectId: task.projectId }, task.id)}
        >
          Open it there
        </Link>
      )}
    </Empty>
  );
}

/** Takes the focus while it is open, and gives it back. The board stays usable beside it. */
function usePanelFocus() {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    panel.current?.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);
  return panel;
}

export function TaskPanel({ id, cards }: { id: string; cards: ReadonlyMap<string, Card> }) {
  const { store, guild, project, dates, can, openTask } = useBoard();
  const [comments, setComments] = useState(FIRST_COMMENTS);
  const [tab, setTab] = useState<'Comments' | 'History'>('Comments');
  const revision = store.revisionOf(id);
  const details = useRead(DETAILS, { guildId: guild.id, id, comments }, revision);
  const { reload } = details;
  const panel = usePanelFocus();
  const card = cards.get(id);

  async function moveToBin({ number }: Card) {
    openTask();
    if (await updateTask(store, id, { inBin: true }, 'gone'))
      toast(`#${number} is in the bin.`, { undo: () => void updateTask(store, id, { inBin: false }) });
  }

  async function describe(description: string) {
    const isSaved = await updateTask(store, id, { description: description || null });
    await reload();
    return isSaved;
  }

  return (
    <aside
      ref={panel}
      className="panel"
      aria-label="Task"
      tabIndex={-1}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || document.querySelector(':popover-open, :modal')) return;
        // Leaving a field saves it.
        panel.current?.focus();
        openTask();
      }}
    >
      <header className="row">
        <h2 className="grow clip muted">{card ? `${project.name} · #${card.number}` : 'Task'}</h2>
        {card && can('MANAGE_TASKS') && (
          <IconButton icon={Trash2} label="Move to the bin" onClick={() => void moveToBin(card)} />
        )}
        <IconButton icon={X} label="Close" onClick={() => openTask()} />
      </header>
      <div className="panel-body">
        {card && (
          <>
            <InlineText
              label="Title"
              className="task-title"
              isOneLine
              value={card.text}
              readOnly={!can('EDIT_TASKS')}
              onSave={(text) => updateTask(store, id, { text }, { text })}
            />
            <Properties card={card} />
          </>
        )}
        <Loaded of={details}>
          {({ guild: found }) => {
            const task = found?.task;
            if (!task || !card) return <Elsewhere task={task} />;
            return (
              <>
                {(can('EDIT_TASKS') || task.description) && (
                  <section>
                    <h3>Description</h3>
                    <InlineText
                      label="Description"
                      placeholder="Add a description"
                      value={task.description ?? ''}
                      readOnly={!can('EDIT_TASKS')}
                      onSave={describe}
                    />
                  </section>
                )}
                <Subtasks card={card} />
                <Dependencies task={task} reload={reload} cards={cards} />
                <Attachments task={task} reload={reload} />
                <section className="activity stack">
                  <div className="row tabs">
                    {(['Comments', 'History'] as const).map((name) => (
                      <Button
                        key={name}
                        look="quiet"
                        aria-pressed={tab === name}
                        onClick={() => setTab(name)}
                      >
                        {name}
                      </Button>
                    ))}
                  </div>
                  <div className="stack" hidden={tab !== 'Comments'}>
                    <Comments task={task} reload={reload} showAll={() => setComments(ALL_COMMENTS)} />
                  </div>
                  {tab === 'History' && <History id={id} revision={revision} />}
                </section>
                <small>
                  Created {dates.full(task.createdAt)}
                  {task.creator && ` by ${task.creator.name}`}
                </small>
              </>
            );
          }}
        </Loaded>
      </div>
    </aside>
  );
}
