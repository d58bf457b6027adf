import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { Button, type ButtonProps } from './button';

const MARGIN = 8;

function placeBeside(panel: HTMLElement, anchor: HTMLElement): void {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const fitsBelow = bottom + panel.offsetHeight + MARGIN < innerHeight;
  panel.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - panel.offsetWidth - MARGIN))}px`;
  panel.style.top = `${fitsBelow ? bottom + 4 : Math.max(MARGIN, top - panel.offsetHeight - 4)}px`;
}

export interface PopoverProps extends Omit<ButtonProps, 'children'> {
  face?: ReactNode;
  children: (close: () => void) => ReactNode;
}

/** A button with a panel. The browser closes it on Escape or a click elsewhere, and returns the focus. */
export function Popover({ face, children, ...button }: PopoverProps) {
  const id = useId();
  const anchor = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);

  useLayoutEffect(() => {
    if (!isOpen || !panel.current || !anchor.current) return;
    placeBeside(panel.current, anchor.current);
    panel.current.querySelector<HTMLElement>('input, a, button')?.focus();
  }, [isOpen]);

  return (
    <>
      <Button ref={anchor} look="quiet" popoverTarget={id} {...button}>
        {face}
      </Button>
      <div
        ref={panel}
        id={id}
        className="popover"
        popover="auto"
        onToggle={(event) => event.target === panel.current && setOpen(event.newState === 'open')}
      >
        {isOpen && children(() => document.getElementById(id)?.hidePopover())}
      </div>
    </>
  );
}
