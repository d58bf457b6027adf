import { FileText, Hash, Search, SquareKanban } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  Autocomplete,
  Dialog,
  Header,
  Input,
  Menu,
  MenuItem,
  MenuSection,
  Modal,
  ModalOverlay,
  TextField,
} from 'react-aria-components';
import { useLocation } from 'wouter';
import type { Task } from '../../client';
import { messageOf } from '../api/failures';
import { numberIn, textMatcher } from '../board/filter';
import { StatusMark } from '../board/marks';
import { useRecords, useWorkspace } from '../live/workspace';
import { enterTakesFirst } from '../ui/enter-takes-first';
import { fold } from '../ui/fold';
import { placeHref, projectHref, sectionHref, taskHref } from './addresses';
import { commandsOnOffer } from './commands';
import { placesIn } from './places';
import { sectionsFor } from './sections';
import type { Viewer } from './session';
import { useSearch } from './use-search';

interface Entry {
  id: string;
  name: string;
  mark: ReactNode;
  note?: ReactNode;
  run: () => void;
}

type Found = Pick<Task, 'id' | 'number' | 'text' | 'status' | 'projectId'>;

const MOST_HELD = 8;

/** Commands, pages, tasks and documents. The tasks that the page holds are found at once, and the service adds the rest below them. */
export function Palette({ viewer, onClose }: { viewer: Viewer; onClose: () => void }) {
  const workspace = useWorkspace();
  const { guild } = workspace;
  const [tasks, projects] = [useRecords('tasks'), useRecords('projects')];
  const [, navigate] = useLocation();
  const [commands] = useState(commandsOnOffer);
  const [typed, setTyped] = useState('');
  const query = typed.trim();
  const { results, documents = [], error } = useSearch(guild.id, query);

  const number = numberIn(query);
  const held = query
    ? tasks
        .filter(textMatcher(query))
        .filter((task) => task.number > 0)
        .slice(0, MOST_HELD)
    : [];
  const found: Found[] = [...held, ...(results ?? []).flatMap(({ task }) => task ?? [])];
  const taskEntries = [...new Map(found.map((task) => [task.number, task])).values()].map((task): Entry => ({
    id: `task ${task.number}`,
    name: `#${task.number} ${task.text}`,
    mark: <StatusMark status={task.status} />,
    note: <small className="clip">{workspace.projects.get(task.projectId)?.name}</small>,
    run: () => navigate(taskHref(guild.id, task.number)),
  }));
  // A number leads to its task also before the service has answered, and so stands first.
  const exact = taskEntries.findIndex(({ id }) => id === `task ${number}`);
  if (exact >= 0) taskEntries.unshift(...taskEntries.splice(exact, 1));
  else if (number && !results)
    taskEntries.unshift({
      id: `task ${number}`,
      name: `Open #${number}`,
      mark: <Hash aria-hidden />,
      run: () => navigate(taskHref(guild.id, number)),
    });

  const named = (entries: Entry[]) =>
    number ? [] : entries.filter(({ name }) => fold(name).includes(fold(query)));
  const groups = {
    Commands: named(
      commands.map(({ name, icon: Icon, key, run }) => ({
        id: name,
        name,
        run,
        mark: <Icon aria-hidden />,
        note: key && <kbd aria-hidden>{key === 'Escape' ? 'Esc' : key.toUpperCase()}</kbd>,
      })),
    ),
    'Go to': named([
      ...placesIn(guild, [...workspace.projects.values()]).map(({ path, name, icon: Icon }) => ({
        id: `place ${path}`,
        name,
        mark: <Icon aria-hidden />,
        run: () => navigate(placeHref(guild.id, path)),
      })),
      ...projects.map(({ id, name }) => ({
        id,
        name,
        mark: <SquareKanban aria-hidden />,
        run: () => navigate(projectHref(guild.id, id)),
      })),
      ...sectionsFor(viewer, guild).map(({ path, name, icon: Icon }) => ({
        id: path,
        name,
        mark: <Icon aria-hidden />,
        run: () => navigate(sectionHref(guild.id, path)),
      })),
    ]).slice(0, 30),
    Tasks: taskEntries,
    Documents: documents.map(({ id, title, snippet }): Entry => ({
      id: `document ${id}`,
      name: title,
      mark: <FileText aria-hidden />,
      note: <small className="clip">{snippet}</small>,
      run: () => navigate(placeHref(guild.id, 'documents', id)),
    })),
  };

  function choose({ run }: Entry) {
    onClose();
    // A command may move the focus, which the dialog first gives back.
    requestAnimationFrame(() => requestAnimationFrame(run));
  }

  return (
    <ModalOverlay className="dialog-backdrop" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="dialog palette">
        <Dialog aria-label="Search and commands">
          <Autocomplete inputValue={typed} onInputChange={setTyped}>
            <TextField className="row" aria-label="Search or run a command" autoFocus maxLength={200}>
              <Search aria-hidden />
              <Input
                onKeyDownCapture={enterTakesFirst}
                placeholder="Search tasks and documents, or run a command…"
              />
            </TextField>
            <Menu
              className="options"
              aria-label="Results"
              escapeKeyBehavior="none"
              renderEmptyState={() => (
                <p className="muted">{results ? 'Nothing was found.' : error ? '' : 'Searching…'}</p>
              )}
            >
              {Object.entries(groups).map(
                ([heading, entries]) =>
                  entries.length > 0 && (
                    <MenuSection key={heading} id={heading}>
                      <Header>{heading}</Header>
                      {entries.map((entry) => (
                        <MenuItem
                          key={entry.id}
                          id={entry.id}
                          className="option"
                          textValue={entry.name}
                          onAction={() => choose(entry)}
                        >
                          {entry.mark}
                          <span className="clip grow" dir="auto">
                            {entry.name}
                          </span>
                          {entry.note}
                        </MenuItem>
                      ))}
                    </MenuSection>
                  ),
              )}
            </Menu>
          </Autocomplete>
          {error !== undefined && (
            <p className="muted" role="status">
              Only the boards that you have opened were searched. {messageOf(error)}
            </p>
          )}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
