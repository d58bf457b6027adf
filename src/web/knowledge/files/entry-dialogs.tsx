import { FolderClosed } from 'lucide-react';
import { useState } from 'react';
import { useWorkspace } from '../../live/workspace';
import { Button } from '../../ui/button';
import { byName } from '../../ui/by-name';
import { Dialog } from '../../ui/dialog';
import { Field, Form } from '../../ui/form';
import { Loaded } from '../../ui/states';
import { changeEntry, deleteEntry, type Entry, type FolderId, useEntries } from './entries';
import { FolderPath } from './folder-path';
import { moveEntry } from './use-drop';

interface EntryProps {
  entry: Entry;
  from: FolderId;
  close: () => void;
}

function RenameForm({ entry, close }: EntryProps) {
  const { guild } = useWorkspace();
  const isFile = entry.__typename === 'File';
  return (
    <Form
      submit="Rename"
      draft={`rename ${entry.id}`}
      onCancel={close}
      onSubmit={({ text }) => changeEntry(guild.id, entry, { name: text('name') }).then(close)}
    >
      <Field
        label="Name"
        name="name"
        dir="auto"
        required
        autoComplete="off"
        maxLength={isFile ? 255 : 200}
        defaultValue={entry.name}
        // Typing replaces the name, and keeps a file's ending.
        onFocus={({ target }) =>
          target.setSelectionRange(
            0,
            (isFile ? target.value.replace(/(?<=.)\.\w+$/, '') : target.value).length,
          )
        }
      />
    </Form>
  );
}

function Subfolders({ of, except, onOpen }: { of: FolderId; except: string; onOpen: (id: string) => void }) {
  return (
    <Loaded of={useEntries(of)}>
      {(entries) => {
        const folders = entries.filter(({ __typename, id }) => __typename === 'Folder' && id !== except);
        if (folders.length === 0) return <p className="muted">There are no folders in here.</p>;
        return folders.sort(byName).map(({ id, name }) => (
          <Button key={id} look="quiet" icon={FolderClosed} onClick={() => onOpen(id)}>
            <span className="clip">{name}</span>
          </Button>
        ));
      }}
    </Loaded>
  );
}

function MoveForm({ entry, from, close }: EntryProps) {
  const { guild } = useWorkspace();
  const [to, setTo] = useState(from);
  return (
    <Form
      submit="Move here"
      onCancel={close}
      onSubmit={async () => {
        if (to === from) throw new Error('It is here already. Open another folder first.');
        await moveEntry(guild.id, { entry, from }, to);
        close();
      }}
    >
      <nav className="crumbs wrap" aria-label="Destination">
        <FolderPath id={to} isCurrent onOpen={setTo} />
      </nav>
      <div className="folder-choice">
        <Subfolders key={to} of={to} except={entry.id} onOpen={setTo} />
      </div>
    </Form>
  );
}

function DeleteForm({ entry, close }: EntryProps) {
  const { guild } = useWorkspace();
  return (
    <Form
      submit="Delete"
      look="danger"
      cancel="Go back"
      onCancel={close}
      onSubmit={() => deleteEntry(guild.id, entry).then(close)}
    >
      <p className="muted">
        {entry.__typename === 'Folder' && 'Every file and folder in it is deleted too. '}This cannot be
        undone.
      </p>
    </Form>
  );
}

const FORMS = { Rename: RenameForm, Move: MoveForm, Delete: DeleteForm };

export type Action = keyof typeof FORMS;

export function EntryDialog({ action, ...props }: EntryProps & { action: Action }) {
  const Body = FORMS[action];
  return (
    <Dialog title={`${action} “${props.entry.name}”`} onClose={props.close}>
      <Body {...props} />
    </Dialog>
  );
}
