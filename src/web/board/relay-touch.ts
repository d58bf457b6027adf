/**
 * A lifted card is drawn anew, so the element under the finger leaves the document. The browser still sends the rest
 * of the touch there, out of the drag library's hearing; this passes it on to the window.
 */
export function relayTouch({ target }: { target: EventTarget }): void {
  if (!(target instanceof Element)) return;
  const ended = new AbortController();

  function relay(event: Event) {
    if (event.type !== 'touchmove') ended.abort();
    if ((target as Element).isConnected) return;
    const { touches } = event as TouchEvent;
    const copy = Object.assign(new Event(event.type, { cancelable: true }), { touches });
    if (!dispatchEvent(copy) && event.cancelable) event.preventDefault();
  }

  for (const type of ['touchmove', 'touchend', 'touchcancel'])
    target.addEventListener(type, relay, { passive: false, signal: ended.signal });
}
