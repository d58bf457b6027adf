import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { IconButton } from '../../ui/button';
import { Picker, toggled } from '../../ui/picker';
import { useBoard } from '../board-context';
import { boardHref } from '../links';
import { StatusMark } from '../marks';
import type { Card } from '../sync/documents';
import { isDraft, updateTask } from '../sync/edits';
import type { Details, DetailsProps } from './details';

function LinkedTask({ task, children }: { task: Details['blocks'][number]; children?: ReactNode }) {
  const { guild, project, store } = useBoard();
  const board = task.projectId === project.id ? store.ref : { guildId: guild.id, projectId: task.projectId };
  return (
    <li>
      <StatusMark status={task.status} />
      <Link className="grow clip" href={boardHref(board, task.id)}>
        <span className="muted">#{task.number}</span> {task.text}
      </Link>
      {children}
    </li>
  );
}

export function Dependencies({ task, reload, cards }: DetailsProps & { cards: ReadonlyMap<string, Card> }) {
  const { store, can } = useBoard();
  const [expected, setExpected] = useState<string[]>();
  const chosen = expected ?? task.blockedBy.map(({ id }) => id);

  async function toggle(id: string, isChosen: boolean) {
    setExpected(toggled(chosen, id, isChosen));
    await updateTask(store, task.id, isChosen ? { addDependencyIds: [id] } : { removeDependencyIds: [id] });
    await reload();
    setExpected(undefined);
  }

  return (
    <>
      {(can('EDIT_TASKS') || chosen.length > 0) && (
        <section>
          <h3>Waits for</h3>
          <ul className="items">
            {task.blockedBy.map((other) => (
              <LinkedTask key={other.id} task={cards.get(other.id) ?? other}>
                {can('EDIT_TASKS') && (
                  <IconButton
                    icon={X}
                    label={`Stop waiting for #${other.number}`}
                    onClick={() => void toggle(other.id, false)}
                  />
                )}
              </LinkedTask>
            ))}
          </ul>
          {can('EDIT_TASKS') && (
            <Picker
              icon={Plus}
              className="add"
              face="Add a task to wait for"
              chosen={chosen}
              options={[...cards.values()]
                .filter((card) => card.id !== task.id && !isDraft(card))
                .map(({ id, number, text }) => ({ id, name: `#${number} ${text}` }))}
              onToggle={(id, isChosen) => void toggle(id, isChosen)}
            />
          )}
        </section>
      )}
      {task.blocks.length > 0 && (
        <section>
          <h3>Holds up</h3>
          <ul className="items">
            {task.blocks.map((other) => (
              <LinkedTask key={other.id} task={cards.get(other.id) ?? other} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
