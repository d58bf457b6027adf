import { invalid } from '../../../platform/errors';
import { hashPassword } from '../../../platform/passwords';
import type { Context } from '../../kernel/context';

/** A mailed link would go round single sign-on as a password does, so the one setting turns both off. */
export function requirePasswordSignIn({ services }: Context, field: 'password' | 'email'): void {
  if (!services.settings.PASSWORD_SIGN_IN)
    throw invalid(field, 'cannot be used to sign in here, since passwords and mailed links are turned off');
}

export function hashNewPassword(ctx: Context, password: string): Promise<string> {
  requirePasswordSignIn(ctx, 'password');
  return hashPassword(password);
}
