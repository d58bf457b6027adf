import { useEffect, useEffectEvent, useState } from 'react';
import { useChangeCount } from '../live/workspace';

const PAUSE_MS = 700;

/** Like `useChangeCount`, for reads that are dear: a burst of changes costs one at each pause, not one for each change. */
export function useCalmCount(types: RegExp): number {
  const count = useChangeCount(({ type }) => types.test(type));
  const [calm, setCalm] = useState(count);
  const catchUp = useEffectEvent(() => setCalm(count));
  const isBehind = calm !== count;
  useEffect(() => {
    const timer = isBehind ? setTimeout(catchUp, PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isBehind, calm]);
  return calm;
}
