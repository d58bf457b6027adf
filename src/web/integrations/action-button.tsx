import { messageOf } from '../api/failures';
import { useAction } from '../api/use-action';
import { Button, type ButtonProps } from '../ui/button';
import { toast } from '../ui/toasts';

export const sayFailed = (error: unknown) => toast(messageOf(error), { failed: true });

/** A button for what needs no form and no question. It runs once at a time, and a failure is a message. */
export function ActionButton({ action, ...button }: ButtonProps & { action: () => Promise<unknown> }) {
  const { run, busy } = useAction();
  return <Button busy={busy} onClick={() => run(() => action().catch(sayFailed))} {...button} />;
}
