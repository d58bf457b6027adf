import { messageOf } from '../api/failures';
import { toast } from '../ui/toasts';

/** For a write that has no form to show its failure in. */
export const toastFailure = (error: unknown) => toast(messageOf(error), { failed: true });
