import type { Mail } from '../../../platform/mailer';
import { excerpt, paragraphs } from '../../text/plain-text';

const quoted = (name: string) => `"${excerpt(name)}"`;

export const signInMail = (to: string, url: string): Mail => ({
  to,
  subject: 'Sign in to Guildhall',
  text: paragraphs(
    'This link signs you in. It works once, within an hour, and lets you set a new password.',
    url,
    'If you did not ask for it, you can ignore this mail.',
  ),
});

export const recoveryMail = (to: string, name: string, url: string): Mail => ({
  to,
  subject: 'Sign in to Guildhall',
  text: paragraphs(
    `The Guildhall account ${quoted(name)} was opened with this address, which was never confirmed. This link confirms it and signs you in. It works once, within an hour.`,
    url,
    'In case someone else opened the account, using the link also ends its password, sign-ins, keys, calendar feeds and webhooks. Set a new password afterwards.',
    'If you did not ask for it, you can ignore this mail.',
  ),
});

export const verificationMail = (to: string, name: string, url: string): Mail => ({
  to,
  subject: 'Confirm your address for Guildhall',
  text: paragraphs(
    `The Guildhall account ${quoted(name)} asks to use this address. If it is yours, confirm within an hour:`,
    url,
    'If it is not, do not use the link. The address counts for nothing until you do.',
  ),
});

export type AccountChange = 'address' | 'password' | 'way to sign in';

export const changedMail = (to: string, what: AccountChange): Mail => ({
  to,
  subject: `Your Guildhall ${what} was changed`,
  text: paragraphs(
    `The ${what} of your Guildhall account has just been changed.`,
    "If that was not you, tell the server's operator at once.",
  ),
});

export const invitationMail = (to: string, inviter: string, guild: string, url: string): Mail => ({
  to,
  subject: `Join ${guild} on Guildhall`,
  text: paragraphs(
    `${quoted(inviter)} invites you to the workspace ${quoted(guild)}. The link is good for 7 days:`,
    url,
    'Do not pass it on: whoever has it can sign up as the owner of this address.',
  ),
});
