import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../ui/dialog';
import { Menu, type MenuEntry } from '../ui/menu';

interface RowAction extends MenuEntry {
  /** What choosing it opens. */
  dialog?: { title: string; content: (close: () => void) => ReactNode };
}

/** The actions on one row of a list. Those that are `false` are left out, and with none there is only its room. */
export function RowMenu({ name, actions }: { name: string; actions: (RowAction | false)[] }) {
  const [openName, setOpenName] = useState<string>();
  const close = () => setOpenName(undefined);
  const offered = actions.filter((action) => action !== false);
  const dialog = offered.find((action) => action.name === openName)?.dialog;
  if (offered.length === 0) return <span className="no-menu" />;
  return (
    <>
      <Menu
        className="icon-only"
        aria-label={`Actions for ${name}`}
        face={<Ellipsis aria-hidden />}
        items={offered.map((action) =>
          action.dialog ? { ...action, onAction: () => setOpenName(action.name) } : action,
        )}
      />
      {dialog && (
        <Dialog title={dialog.title} onClose={close}>
          {dialog.content(close)}
        </Dialog>
      )}
    </>
  );
}
