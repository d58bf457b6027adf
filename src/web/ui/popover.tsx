import { type ReactNode, useId, useRef, useState } from 'react';
import { Popover as AriaPopover } from 'react-aria-components';
import { Button, type ButtonProps } from './button';

export interface PopoverProps extends Omit<ButtonProps, 'children'> {
  /** What the button shows. */
  face?: ReactNode;
  /** With `onOpenChange`, lets something else open it, such as a keyboard shortcut. */
  isOpen?: boolean;
  onOpenChange?: (isOpen: boolean) => void;
  children: (close: () => void) => ReactNode;
}

/** A button with a panel. Escape or a click elsewhere closes it, and the focus returns. */
export function Popover({ face, isOpen, onOpenChange, children, ...button }: PopoverProps) {
  const id = useId();
  const anchor = useRef<HTMLButtonElement>(null);
  const [wasOpened, setOpened] = useState(false);
  const isShown = (isOpen ?? wasOpened) && !button.disabled;

  function setOpen(open: boolean) {
    if (isOpen === undefined) setOpened(open);
    onOpenChange?.(open);
  }

  return (
    <>
      <Button
        ref={anchor}
        id={id}
        look="quiet"
        aria-haspopup="dialog"
        aria-expanded={isShown}
        onClick={() => setOpen(true)}
        {...button}
      >
        {face}
      </Button>
      {isShown && (
        <AriaPopover
          className="popover"
          aria-labelledby={button.id ?? id}
          triggerRef={anchor}
          placement="bottom start"
          offset={4}
          containerPadding={8}
          isOpen
          onOpenChange={setOpen}
        >
          {children(() => setOpen(false))}
        </AriaPopover>
      )}
    </>
  );
}
