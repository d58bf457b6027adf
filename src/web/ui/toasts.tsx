import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { useSyncExternalStore } from 'react';
import { Button, IconButton } from './button';

interface Toast {
  id: number;
  text: string;
  failed?: boolean;
  action?: { name: string; run: () => void };
}

const SHOWN_MS = 8000;
const MOST_SHOWN = 3;

let toasts: Toast[] = [];
let lastId = 0;
const listeners = new Set<() => void>();

function show(next: Toast[]): void {
  toasts = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

const dismiss = (id: number) => show(toasts.filter((toast) => toast.id !== id));

/** None goes while someone is reading it or reaching for its button. */
function dismissLater(id: number): void {
  const isInUse = () => document.hidden || document.querySelector('.toasts:hover, .toasts:focus-within');
  setTimeout(() => (isInUse() ? dismissLater(id) : dismiss(id)), SHOWN_MS);
}

export function toast(
  text: string,
  { undo, ...options }: Pick<Toast, 'failed' | 'action'> & { undo?: () => void } = {},
): void {
  const id = ++lastId;
  show([...toasts, { id, text, action: undo && { name: 'Undo', run: undo }, ...options }].slice(-MOST_SHOWN));
  dismissLater(id);
}

export function Toasts() {
  const shown = useSyncExternalStore(subscribe, () => toasts);
  return (
    // The attribute keeps it usable while react-aria-components has made the rest of the page inert.
    <section className="toasts" aria-label="Messages" aria-live="polite" data-react-aria-top-layer>
      {shown.map(({ id, text, failed, action }) => (
        <div key={id} className={failed ? 'toast failed' : 'toast'} role={failed ? 'alert' : undefined}>
          {failed ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
          <span className="grow">{text}</span>
          {action && (
            <Button
              onClick={() => {
                action.run();
                dismiss(id);
              }}
            >
              {action.name}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </section>
  );
}
