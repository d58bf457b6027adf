import { useRef, useState } from 'react';
import { messageOf } from './failures';

/** Tracks something that the person set off: whether it is running, and why it failed. One runs at a time. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const isRunning = useRef(false);

  function finish(error?: string): void {
    isRunning.current = false;
    setState({ busy: false, error });
  }

  function run(action: () => unknown): void {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ busy: true });
    new Promise((resolve) => resolve(action())).then(
      () => finish(),
      (error: unknown) => finish(messageOf(error)),
    );
  }

  return { ...state, run };
}
