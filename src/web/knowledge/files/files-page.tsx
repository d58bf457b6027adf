import './files.css';
import { FolderOpen, Lock, SearchX } from 'lucide-react';
import { useState } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import { codeOf } from '../../api/failures';
import { useLive, useWorkspace } from '../../live/workspace';
import { useHeading } from '../../shell/frame';
import { useQueryParam } from '../../shell/use-query-param';
import { byName } from '../../ui/by-name';
import { Choice } from '../../ui/choice';
import { fold } from '../../ui/fold';
import { SearchField } from '../../ui/search-field';
import { Empty, Loaded } from '../../ui/states';
import { Stepwise } from '../parts';
import { type Entry, type FolderId, useEntries } from './entries';
import { type Action, EntryDialog } from './entry-dialogs';
import { EntryRow, fileHref } from './entry-row';
import { FolderActions } from './folder-actions';
import { FolderPath } from './folder-path';
import { Preview } from './preview';
import { UploadList } from './upload-list';
import { useDrop } from './use-drop';

const bytesOf = (entry: Entry) => (entry.__typename === 'File' ? entry.size : 0);

const ORDERS = {
  'By name': byName,
  'Newest first': (a: Entry, b: Entry) => b.createdAt.localeCompare(a.createdAt),
  'Largest first': (a: Entry, b: Entry) => bytesOf(b) - bytesOf(a),
};

type Order = keyof typeof ORDERS;

const ORDER_OPTIONS = (Object.keys(ORDERS) as Order[]).map((id) => ({ id, name: id }));

function Folder({ id, order, setOrder }: { id: FolderId; order: Order; setOrder: (order: Order) => void }) {
  const { guild } = useWorkspace();
  const [, navigate] = useLocation();
  const reading = useEntries(id);
  const drop = useDrop(id);
  const [typed, setTyped] = useState('');
  const [asked, setAsked] = useState<{ action: Action; entry: Entry }>();
  const previewed = useQueryParam('file');
  const mayManage = guild.myPermissions.includes('MANAGE_FILES');
  if (codeOf(reading.error) === 'NOT_FOUND')
    return (
      <Empty icon={SearchX} title="This folder was deleted, or never was here">
        <Link href={fileHref(guild.id, null)}>All files</Link>
      </Empty>
    );

  const found = (reading.data ?? [])
    .filter(({ name }) => fold(name).includes(fold(typed.trim())))
    .sort(ORDERS[order]);
  const ofKind = (kind: Entry['__typename']) => found.filter(({ __typename }) => __typename === kind);

  function list(entries: Entry[]) {
    if (entries.length === 0)
      return (
        <Empty icon={FolderOpen} title={id ? 'This folder is empty' : 'No files yet'}>
          {mayManage && <p>Drop files or whole folders here, or choose Upload.</p>}
        </Empty>
      );
    if (found.length === 0) return <Empty icon={SearchX} title="Nothing here has that name" />;
    return (
      <Stepwise items={[...ofKind('Folder'), ...ofKind('File')]}>
        {(shown) => (
          <ul className="list entry-list" aria-label="Folders and files">
            {shown.map((entry) => (
              <EntryRow
                key={entry.id}
                entry={entry}
                from={id}
                onAction={(action) => setAsked({ action, entry })}
              />
            ))}
          </ul>
        )}
      </Stepwise>
    );
  }

  return (
    <>
      <div className="drop-zone" {...drop}>
        <div className="knowledge-page">
          <header className="stack">
            <nav className="crumbs wrap folder-path" aria-label="Folders">
              <FolderPath id={id} isCurrent />
            </nav>
            <div className="row wrap">
              <SearchField
                className="find-field grow"
                label="Find in this folder"
                value={typed}
                onText={setTyped}
              />
              <Choice label="Order" options={ORDER_OPTIONS} value={order} onChoose={setOrder} />
              {mayManage && <FolderActions guildId={guild.id} folderId={id} />}
            </div>
          </header>
          <Loaded of={reading}>{list}</Loaded>
        </div>
      </div>
      {asked && <EntryDialog {...asked} from={id} close={() => setAsked(undefined)} />}
      {previewed && (
        <Preview
          id={previewed}
          ids={ofKind('File').map((file) => file.id)}
          onOpen={(fileId) => navigate(fileHref(guild.id, id, fileId), { replace: true })}
        />
      )}
    </>
  );
}

export default function FilesPage() {
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const { folderId = null } = useParams<{ folderId?: string }>();
  const [order, setOrder] = useState<Order>('By name');
  useHeading('Files', 'files');
  if (!guild.myPermissions.includes('VIEW_FILES'))
    return (
      <Empty icon={Lock} title="You may not see files here">
        <p>An admin can give you the permission.</p>
      </Empty>
    );
  return (
    <>
      <Folder key={folderId} id={folderId} {...{ order, setOrder }} />
      <UploadList />
    </>
  );
}
