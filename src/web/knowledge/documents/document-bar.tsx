import {
  Check,
  Download,
  Ellipsis,
  FolderInput,
  Globe,
  History,
  Images,
  Pencil,
  Tag,
  Trash2,
} from 'lucide-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Document } from '../../../client';
import { useCommand } from '../../shell/commands';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Menu } from '../../ui/menu';
import { toast } from '../../ui/toasts';
import { attempt } from '../parts';
import { downloadMarkdown, LabelsForm, MoveForm, Sharing } from './document-dialogs';
import { ImageList } from './image-list';
import { useLibrary } from './library';
import { CHANGE_DOCUMENT } from './operations';

export type View = 'read' | 'edit' | 'history';

interface BarProps {
  document: Document;
  view: View;
  mayEdit: boolean;
  saveState?: string;
}

const DIALOGS = { Share: Sharing, Move: MoveForm, Labels: LabelsForm, Images: ImageList };

export function DocumentBar({ document, view, mayEdit, saveState }: BarProps) {
  const { workspace, guild, documentHref, topicHref, save } = useLibrary();
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const close = () => setDialog(undefined);
  const { id, title, isPublic } = document;
  const topic = workspace.topics.get(document.topicId ?? '');
  const show = (next: View) => navigate(documentHref(id) + (next === 'read' ? '' : `?view=${next}`));

  async function moveToBin() {
    const setInBin = (inBin: boolean) => save(CHANGE_DOCUMENT, { id, input: { inBin } });
    await setInBin(true);
    navigate(topic ? topicHref(topic.id) : documentHref());
    toast(`“${title}” is in the bin.`, { undo: () => attempt(setInBin(false)) });
  }

  useCommand(
    { name: 'Edit the document', icon: Pencil, key: 'e', run: () => show('edit') },
    mayEdit && view === 'read',
  );
  useCommand(
    { name: 'Show the document’s history', icon: History, key: 'h', run: () => show('history') },
    view === 'read',
  );
  const Body = dialog && DIALOGS[dialog];

  return (
    <div className="document-bar">
      <nav className="crumbs grow" aria-label="Where it is">
        <Link className="clip" href={topic ? topicHref(topic.id) : documentHref()}>
          {topic?.name ?? 'Documents'}
        </Link>
        <span className="clip wide-only" dir="auto">
          {title}
        </span>
      </nav>
      <small role="status">{saveState}</small>
      {(mayEdit || isPublic) && (
        <Button
          look="quiet"
          icon={Globe}
          className={isPublic ? 'is-public' : ''}
          onClick={() => setDialog('Share')}
        >
          {isPublic ? 'Public' : 'Share'}
        </Button>
      )}
      {view !== 'read' ? (
        <Button look="primary" icon={Check} onClick={() => show('read')}>
          Done
        </Button>
      ) : (
        mayEdit && (
          <Button icon={Pencil} onClick={() => show('edit')}>
            Edit
          </Button>
        )
      )}
      <Menu
        className="icon-only"
        aria-label="More"
        face={<Ellipsis aria-hidden />}
        items={[
          { name: 'History', icon: History, onAction: () => show('history') },
          mayEdit && { name: 'Move…', icon: FolderInput, onAction: () => setDialog('Move') },
          mayEdit && { name: 'Labels…', icon: Tag, onAction: () => setDialog('Labels') },
          { name: 'Images…', icon: Images, onAction: () => setDialog('Images') },
          {
            name: 'Download as Markdown',
            icon: Download,
            onAction: () => attempt(downloadMarkdown(guild.id, id)),
          },
          mayEdit && {
            name: 'Move to the bin',
            icon: Trash2,
            danger: true,
            onAction: () => attempt(moveToBin()),
          },
        ]}
      />
      {Body && (
        <Dialog title={dialog} onClose={close}>
          <Body {...{ document, mayEdit, close }} />
        </Dialog>
      )}
    </div>
  );
}
