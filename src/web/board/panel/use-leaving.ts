import { useEffectEvent, useLayoutEffect, useRef } from 'react';

/** A field's props that call `onLeave` when it loses the focus, also by being removed, as the browser's Back does. */
export function useLeaving<Field extends HTMLElement>(onLeave: () => void) {
  const ref = useRef<Field>(null);
  const leave = useEffectEvent(onLeave);
  useLayoutEffect(() => {
    const field = ref.current;
    return () => {
      if (field === document.activeElement) leave();
    };
  }, []);
  return { ref, onBlur: onLeave };
}
