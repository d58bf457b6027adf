import { useRef, useState } from 'react';
import { toastFailure } from '../live/toast-failure';

/** For controls that save as they are used. A choice shows at once, is sent in its turn, and is taken back if it fails. */
export function useChoices<Value>(reload: () => Promise<unknown>) {
  const [pending, setPending] = useState<{ key: string; value: Value }[]>([]);
  const queue = useRef(Promise.resolve());

  function choose(key: string, value: Value, send: () => Promise<unknown>): void {
    const choice = { key, value };
    setPending((others) => [...others, choice]);
    queue.current = queue.current.then(async () => {
      await send().then(reload).catch(toastFailure);
      setPending((all) => all.filter((other) => other !== choice));
    });
  }

  const shown = (key: string, stored: Value) => pending.findLast((each) => each.key === key)?.value ?? stored;

  return { choose, shown };
}
