import type { KeyboardEvent } from 'react';

/** For the input of an `Autocomplete`. After a deletion or a paste it marks no option, and Enter would do nothing. */
export function enterTakesFirst(event: KeyboardEvent<HTMLInputElement>): void {
  const { key, currentTarget: input } = event;
  const list = document.getElementById(input.getAttribute('aria-controls') ?? '');
  if (key !== 'Enter' || !input.value.trim() || !list || list.querySelector('.option[data-focused]')) return;
  event.preventDefault();
  event.stopPropagation();
  list.querySelector<HTMLElement>('.option:not([data-disabled])')?.click();
}
