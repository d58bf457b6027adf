import { useEffect, useState } from 'react';

/** A revision for what the change stream does not tell of, such as deliveries. It stands still in a hidden tab. */
export function useTicks(everyMs: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTicks((before) => before + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return ticks;
}
