import { createHmac } from 'node:crypto';
import { digest, sameSecret } from '../../../platform/secrets';
import type { Services } from '../../kernel/services';

// The inviter sees the link too, so having it proves nothing about an address. The mailed copy has a second part that
// only its recipient sees.

const proofOf = ({ signingKey }: Services, token: string) =>
  createHmac('sha256', signingKey).update(`invitation ${token}`).digest('base64url').slice(0, 22);

export const invitationUrl = ({ urls }: Services, token: string) => `${urls.base}/invite/${token}`;

export const mailedInvitationUrl = (services: Services, token: string) =>
  invitationUrl(services, `${token}~${proofOf(services, token)}`);

export function readInvitationToken(services: Services, given: string) {
  const [token = '', proof = ''] = given.split('~', 2);
  return { hash: digest(token), cameByMail: sameSecret(proof, proofOf(services, token)) };
}
