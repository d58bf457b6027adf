import './panel.css';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { isOverlayOpen, useCommand } from '../../shell/commands';
import { IconButton } from '../../ui/button';

/** Takes the focus while it is open, and gives it back. The page stays usable beside it. */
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

interface PanelProps {
  /** The kind of record that it shows. */
  label: string;
  heading: string;
  actions: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** One record, at the right of a page. */
export function Panel({ label, heading, actions, onClose, children }: PanelProps) {
  const panel = usePanelFocus();
  useCommand({ name: `Close the ${label.toLowerCase()}`, icon: X, key: 'Escape', run: onClose });
  return (
    <aside
      ref={panel}
      className="panel"
      aria-label={label}
      tabIndex={-1}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || isOverlayOpen()) return;
        event.stopPropagation();
        // Leaving a field saves it.
        panel.current?.focus();
        onClose();
      }}
    >
      <header className="row">
        <h2 className="grow clip muted">{heading}</h2>
        {actions}
        <IconButton icon={X} label="Close" onClick={() => onClose()} />
      </header>
      <div className="panel-body">{children}</div>
    </aside>
  );
}
