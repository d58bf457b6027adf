import { OAuthClient } from '../../../../entities/oauth-client';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { OAuthRegistrationInput } from '../../../../schema/oauth';
import { DAY, HOUR, later } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import { newId } from '../../../platform/ids';
import { digest } from '../../../platform/secrets';
import type { Context } from '../../kernel/context';
import { rateLimit } from '../../kernel/rate-limit';
import { inAccounts } from '../../kernel/write';
import { newClientSecret } from './clients';

const REGISTRATIONS = { what: 'app registrations from this network address', max: 60, windowMs: HOUR };

// One caller can have many addresses, so two totals bound what strangers can have stored. An address's first few
// registrations have a total of their own, which a few busy addresses cannot use up.
const FIRST_FEW = 3;
const FIRST_REGISTRATIONS = { what: 'app registrations', max: 3000, windowMs: HOUR };
const FURTHER_REGISTRATIONS = { what: 'repeated app registrations', max: 1000, windowMs: HOUR };

/** What every new app without an owner has. It lapses in a day, unless someone authorises it. */
export const ownerless = ({ now }: Context) => ({ id: newId(), createdAt: now, expiresAt: later(now, DAY) });

/** A refusal carries the name that RFC 7591 gives it. */
function readRegistration(given: Unchecked<OAuthRegistrationInput>): OAuthRegistrationInput {
  try {
    return validateInput(OAuthRegistrationInput, given);
  } catch (error) {
    if (error instanceof AppError) {
      const isUri = error.facts.details?.some(({ field }) => field.startsWith('redirectUris'));
      error.facts.oauthError = isUri ? 'invalid_redirect_uri' : 'invalid_client_metadata';
    }
    throw error;
  }
}

/** Dynamic registration, which is open to anyone. Such an app can do nothing until a user consents. */
export async function registerClient(ctx: Context, given: Unchecked<OAuthRegistrationInput>) {
  const {
    redirectUris,
    clientName = 'Unnamed app',
    tokenEndpointAuthMethod = 'client_secret_basic',
  } = readRegistration(given);
  const count = await rateLimit(ctx, REGISTRATIONS, ctx.origin.address);
  await rateLimit(ctx, count <= FIRST_FEW ? FIRST_REGISTRATIONS : FURTHER_REGISTRATIONS, 'anywhere');
  const clientSecret = tokenEndpointAuthMethod === 'none' ? null : newClientSecret();
  const client = Object.assign(new OAuthClient(), ownerless(ctx), {
    name: clientName,
    redirectUris,
    secretHash: clientSecret && digest(clientSecret),
  });
  await inAccounts(ctx, ({ em }) => void em.persist(client), { secret: true, isPublic: true });
  return { clientId: client.id, clientSecret, clientName, redirectUris, tokenEndpointAuthMethod };
}
