import { useState } from 'react';
import { messageOf } from './failures';

/** Tracks something that the person set off: whether it is running, and why it failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });

  function run(action: () => unknown): void {
    if (state.busy) return;
    setState({ busy: true });
    new Promise((resolve) => resolve(action())).then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error: messageOf(error) }),
    );
  }

  return { ...state, run };
}
