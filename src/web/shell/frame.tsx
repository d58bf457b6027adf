import { Keyboard, Menu as MenuIcon } from 'lucide-react';
import { createContext, type ReactNode, use, useEffect, useState } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { useLocation } from 'wouter';
import { RefusedTexts, SaveStatus } from '../live/save-status';
import { WorkspaceContext } from '../live/workspace';
import { IconButton } from '../ui/button';
import { useTitle } from '../ui/use-title';
import { isOverlayOpen, runShortcut, useCommand } from './commands';
import { Palette } from './palette';
import type { Viewer } from './session';
import { Shortcuts } from './shortcuts';
import { Sidebar } from './sidebar';
import { useSettingsVisit } from './use-settings-visit';

interface Heading {
  title: string;
  /** The sidebar's entry for the page. */
  current?: string;
}

const SetHeading = createContext<(heading: Heading) => void>(() => {});

/** Names the page that is open, in the top bar, the sidebar and the tab. */
export function useHeading(title: string, current?: string, tabTitle = title): void {
  const setHeading = use(SetHeading);
  useEffect(() => setHeading({ title, current }), [setHeading, title, current]);
  useTitle(tabTitle);
}

interface FrameProps {
  viewer: Viewer;
  guildId?: string;
  children: ReactNode;
}

/** What stands around every page of a signed-in person. */
export function Frame({ viewer, guildId, children }: FrameProps) {
  const workspace = use(WorkspaceContext);
  const [{ title, current }, setHeading] = useState<Heading>({ title: 'Guildhall' });
  const [overlay, setOverlay] = useState<'drawer' | 'palette' | 'shortcuts'>();
  const close = () => setOverlay(undefined);
  const settingsVisit = useSettingsVisit(guildId);
  const [location] = useLocation();
  useEffect(() => setOverlay((open) => (open === 'drawer' ? undefined : open)), [location]);
  useCommand({
    name: 'Show keyboard shortcuts',
    icon: Keyboard,
    key: '?',
    run: () => setOverlay('shortcuts'),
  });

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return runShortcut(event);
      event.preventDefault();
      if (!isOverlayOpen()) setOverlay('palette');
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  const sidebar = (
    <Sidebar
      {...{ viewer, guildId, current, ...settingsVisit }}
      openPalette={() => setOverlay('palette')}
      openShortcuts={() => setOverlay('shortcuts')}
    />
  );
  return (
    <div className="frame">
      {sidebar}
      <header className="top-bar">
        <IconButton
          className="drawer-button"
          icon={MenuIcon}
          label="Menu"
          onClick={() => setOverlay('drawer')}
        />
        <h1 className="clip grow" dir="auto">
          {title}
        </h1>
        {guildId && <RefusedTexts guildId={guildId} />}
        {workspace && <SaveStatus workspace={workspace} />}
      </header>
      <main>
        <SetHeading value={setHeading}>{children}</SetHeading>
      </main>
      <ModalOverlay
        className="dialog-backdrop"
        isOpen={overlay === 'drawer'}
        isDismissable
        onOpenChange={close}
      >
        <Modal className="drawer">
          <Dialog aria-label="Menu">{sidebar}</Dialog>
        </Modal>
      </ModalOverlay>
      {overlay === 'palette' && workspace && <Palette viewer={viewer} onClose={close} />}
      {overlay === 'shortcuts' && <Shortcuts onClose={close} />}
    </div>
  );
}
