const CONTROLS = 'button, a, .check, input[type="checkbox"]';

/**
 * A double click on a control is one click. Its second half would hit whatever the first had brought under the
 * pointer: the next row of a list, or the button of a dialog.
 */
export const guardDoubleClicks = () =>
  addEventListener(
    'click',
    (event) => {
      const control = event.detail > 1 && event.target instanceof Element && event.target.closest(CONTROLS);
      if (!control || control.hasAttribute('data-repeats')) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    { capture: true },
  );
