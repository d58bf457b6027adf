import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { useSyncExternalStore } from 'react';
import { Button, IconButton } from './button';

interface Toast {
  id: number;
  text: string;
  failed?: boolean;
  undo?: () => void;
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

export function toast(text: string, options: Pick<Toast, 'failed' | 'undo'> = {}): void {
  const id = ++lastId;
  show([...toasts, { id, text, ...options }].slice(-MOST_SHOWN));
  setTimeout(() => dismiss(id), SHOWN_MS);
}

export function Toasts() {
  const shown = useSyncExternalStore(subscribe, () => toasts);
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite">
      {shown.map(({ id, text, failed, undo }) => (
        <div key={id} className={failed ? 'toast failed' : 'toast'} role={failed ? 'alert' : undefined}>
          {failed ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
          <span className="grow">{text}</span>
          {undo && (
            <Button
              onClick={() => {
                undo();
                dismiss(id);
              }}
            >
              Undo
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </section>
  );
}
