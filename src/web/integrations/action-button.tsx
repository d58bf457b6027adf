import { useAction } from '../api/use-action';
import { toastFailure } from '../live/toast-failure';
import { Button, type ButtonProps } from '../ui/button';

/** A button for what needs no form and no question. It runs once at a time, and a failure is a message. */
export function ActionButton({ action, ...button }: ButtonProps & { action: () => Promise<unknown> }) {
  const { run, busy } = useAction();
  return <Button busy={busy} onClick={() => run(() => action().catch(toastFailure))} {...button} />;
}
