import { Text } from 'lucide-react';
import { useId, useState } from 'react';
import type { Task } from '../../../client';
import { useRead } from '../../api/use-read';
import { taskField } from '../../live/field-drafts';
import { ifSaved, useChangeCount } from '../../live/workspace';
import { useCommand } from '../../shell/commands';
import { Button } from '../../ui/button';
import { Loaded } from '../../ui/states';
import { useBoard } from '../board-context';
import { useMuteCount } from '../mute';
import { Attachments } from './attachments';
import { Comments } from './comments';
import { Dependencies } from './dependencies';
import { DETAILS } from './details';
import { Children } from './family';
import { History } from './history';
import { InlineText } from './inline-text';
import { Properties } from './properties';
import { Subtasks } from './subtasks';

const FIRST_COMMENTS = 50;
const ALL_COMMENTS = 2000;

/** Reads again when the task changes, or one that it is linked with, or a name that it shows. */
function useDetails({ id, dependencyIds, parentId }: Task, comments: number) {
  const { guild } = useBoard();
  const revision: number = useChangeCount(({ type, entityId, task }) => {
    const { blocks = [], children = [] } = reading.data?.guild?.task ?? {};
    const linkedIds = [parentId, ...dependencyIds, ...[...blocks, ...children].map((other) => other.id)];
    const isLinked =
      linkedIds.includes(entityId) || task?.dependencyIds.includes(id) || task?.parentId === id;
    return task?.id === id || isLinked || /^(member|project)\.(updated|deleted)$/.test(type);
  });
  const reading = useRead(DETAILS, { guildId: guild.id, id, comments }, revision + useMuteCount());
  return { reading, revision };
}

export function TaskBody({ task }: { task: Task }) {
  const { workspace, people, dates, can } = useBoard();
  const [comments, setComments] = useState(FIRST_COMMENTS);
  const [tab, setTab] = useState<'Comments' | 'History'>('Comments');
  const { reading, revision } = useDetails(task, comments);
  const { reload } = reading;
  const details = reading.data?.guild?.task ?? undefined;
  const mayEdit = can('EDIT_TASKS');

  const descriptionId = useId();
  const describe = () => document.getElementById(descriptionId)?.focus();
  useCommand({ name: 'Edit the description', icon: Text, key: 'e', run: describe }, mayEdit);
  const text = (name: 'text' | 'description') => ({
    field: taskField(task.id, name),
    value: task[name] ?? '',
    readOnly: !mayEdit,
    onSave: (typed: string, base: string) =>
      void ifSaved(workspace.updateTask(task.id, { [name]: typed }, { [name]: base })),
  });

  return (
    <>
      <InlineText label="Title" className="task-title" {...text('text')} />
      <Properties task={task} details={details} />
      <section>
        <h3>Description</h3>
        <InlineText
          id={descriptionId}
          label="Description"
          placeholder={mayEdit ? 'Add a description' : 'None'}
          people={people}
          {...text('description')}
        />
      </section>
      <Subtasks task={task} />
      <Children task={task} details={details} />
      <Dependencies task={task} details={details} />
      <Loaded of={reading}>{() => details && <Attachments details={details} reload={reload} />}</Loaded>
      <section className="activity stack">
        <div className="row tabs">
          {(['Comments', 'History'] as const).map((name) => (
            <Button key={name} look="quiet" aria-pressed={tab === name} onClick={() => setTab(name)}>
              {name}
            </Button>
          ))}
        </div>
        {tab === 'History' ? (
          <History id={task.id} revision={revision} />
        ) : (
          <Comments
            taskId={task.id}
            details={details}
            reload={reload}
            showAll={() => setComments(ALL_COMMENTS)}
          />
        )}
      </section>
      <small>
        Created {dates.full(task.createdAt)}
        {details?.creatorName && ` by ${details.creatorName}`}
        {details?.creatorIsImported && ' (imported)'}
      </small>
    </>
  );
}
