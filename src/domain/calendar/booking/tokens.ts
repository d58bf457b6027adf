import { createHmac } from 'node:crypto';
import type { Instant } from '../../../../entities/columns';
import { spellingsOf } from '../../../platform/mail-address';
import { sameSecret } from '../../../platform/secrets';
import type { Services } from '../../kernel/services';

// Guests' tokens are signed and not stored, so every mail can carry the same one.

const sign = ({ signingKey }: Services, ...claim: string[]) =>
  createHmac('sha256', signingKey).update(JSON.stringify(claim)).digest('base64url');

/** Lets its bearer read, cancel and reschedule one booking. */
export const bookingToken = (services: Services, bookingId: string) => sign(services, 'booking', bookingId);

export const bookingUrl = (services: Services, baseUrl: string, bookingId: string) =>
  `${baseUrl}/booking/${bookingId}?token=${bookingToken(services, bookingId)}`;

interface Guest {
  linkId: string;
  email: string;
}

/** Says that an address has been verified for one link, until a time. */
export const emailProof = (services: Services, { linkId, email }: Guest, untilMs: number) =>
  `${untilMs}.${sign(services, 'verified guest', linkId, email, String(untilMs))}`;

export function provesEmail(services: Services, proof: string, guest: Guest, now: Instant): boolean {
  const untilMs = Number.parseInt(proof);
  return (
    untilMs > Date.parse(now) &&
    spellingsOf(guest.email).some((email) =>
      sameSecret(proof, emailProof(services, { ...guest, email }, untilMs)),
    )
  );
}
