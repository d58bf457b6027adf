import type { LucideIcon } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';

/** Something that can be done from the palette, or by its key. */
export interface Command {
  name: string;
  icon: LucideIcon;
  /** What the key types, such as `c` or `?`. */
  key?: string;
  run: () => void;
}

const offered = new Set<Command>();

export const commandsOnOffer = () => [...offered];

/** Offers a command for as long as its component is on the page. */
export function useCommand({ name, icon, key, run }: Command, isOffered = true): void {
  const latest = useEffectEvent(run);
  useEffect(() => {
    if (!isOffered) return;
    const command = { name, icon, key, run: () => latest() };
    offered.add(command);
    return () => void offered.delete(command);
  }, [name, icon, key, isOffered]);
}

/** A dialog, a menu or a card in the hand has the keyboard to itself. */
export const isOverlayOpen = () =>
  !!document.querySelector('.backdrop, .dialog-backdrop, .popover, .card.lifted');

export function runShortcut(event: KeyboardEvent): void {
  const isTyping =
    event.target instanceof Element &&
    event.target.matches('input:not([type=checkbox]), textarea, select, [contenteditable]');
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || isOverlayOpen()) return;
  const command = commandsOnOffer().find(({ key }) => key === event.key);
  if (!command) return;
  event.preventDefault();
  command.run();
}
