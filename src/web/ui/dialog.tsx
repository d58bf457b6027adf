import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button, type ButtonProps, IconButton } from './button';
import { Form } from './form';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

const focusFirstField = (dialog: HTMLElement | null) =>
  dialog?.querySelector<HTMLElement>('input, textarea')?.focus();

/** Modal for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps) {
  return (
    <ModalOverlay className="dialog-backdrop" isOpen onOpenChange={onClose}>
      <Modal className="dialog">
        <AriaDialog ref={focusFirstField}>
          <header className="row">
            <Heading slot="title" className="grow">
              {title}
            </Heading>
            <IconButton icon={X} label="Close" onClick={onClose} />
          </header>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

type OpenerProps = Omit<ButtonProps, 'children'> & { label: string; iconOnly?: boolean; title?: string };

/** A button that opens a dialog. */
export function DialogButton({
  label,
  iconOnly,
  title = label,
  children,
  ...button
}: OpenerProps & { children: (close: () => void) => ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      {iconOnly ? (
        <IconButton label={label} onClick={() => setOpen(true)} {...button} />
      ) : (
        <Button onClick={() => setOpen(true)} {...button}>
          <span>{label}</span>
        </Button>
      )}
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface ConfirmationProps {
  confirm: string;
  onConfirm: () => Promise<unknown>;
  children: ReactNode;
}

/** What a dialog holds that asks before something is done. */
export const Confirmation = ({
  confirm,
  onConfirm,
  close,
  children,
}: ConfirmationProps & { close: () => void }) => (
  <Form
    submit={confirm}
    look="danger"
    cancel="Go back"
    onCancel={close}
    onSubmit={() => onConfirm().then(close)}
  >
    <p className="muted">{children}</p>
  </Form>
);

/** A button for what cannot be undone: it asks first. */
export const ConfirmButton = ({
  confirm,
  onConfirm,
  children,
  ...opener
}: OpenerProps & ConfirmationProps) => (
  <DialogButton {...opener}>
    {(close) => <Confirmation {...{ confirm, onConfirm, close }}>{children}</Confirmation>}
  </DialogButton>
);
