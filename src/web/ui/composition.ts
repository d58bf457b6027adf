/** Safari ends the composition before it sends the key that ended it, and then only the legacy code tells. */
const KEY_OF_INPUT_METHOD = 229;

/** Whether a key belongs to an input method, as while choosing Japanese or Chinese characters. */
export function isComposing(event: KeyboardEvent | { nativeEvent: KeyboardEvent }): boolean {
  const { isComposing, keyCode } = 'nativeEvent' in event ? event.nativeEvent : event;
  return isComposing || keyCode === KEY_OF_INPUT_METHOD;
}

/** An Escape or Enter that ends a composition reaches no handler, so it closes and saves nothing. */
export const guardComposition = () =>
  addEventListener(
    'keydown',
    (event) => {
      if (['Escape', 'Enter'].includes(event.key) && isComposing(event)) event.stopImmediatePropagation();
    },
    { capture: true },
  );
