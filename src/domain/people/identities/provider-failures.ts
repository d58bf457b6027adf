import * as client from 'openid-client';
import { AppError } from '../../../platform/errors';
import { excerpt } from '../../text/plain-text';

interface ProviderNames {
  name: string;
  /** The settings that an operator would look at. */
  addressSetting: string;
  clientSettings: string;
}

const said = ({ error, error_description: why }: { error: string; error_description?: string }) =>
  excerpt(why ? `${error}: ${why}` : error);

function refusalFor(error: unknown, { name, addressSetting, clientSettings }: ProviderNames): unknown {
  const refused = (message: string) => new AppError('UNAUTHENTICATED', message);
  const misconfigured = (what: string, settings: string) =>
    new AppError('UNAVAILABLE', `${name} ${what}. This server's operator should check ${settings}.`);

  if (error instanceof client.AuthorizationResponseError)
    return error.error === 'access_denied'
      ? refused(`It was cancelled, or ${name} does not allow it (${said(error)}).`)
      : misconfigured(`refused the request (${said(error)})`, 'the settings of the app there');
  if (error instanceof client.ResponseBodyError)
    return error.error === 'invalid_grant'
      ? refused(`The answer from ${name} has been used already, or has expired. Start again.`)
      : misconfigured(`refused this server (${said(error)})`, clientSettings);
  if (error instanceof client.WWWAuthenticateChallengeError)
    return misconfigured('refused this server', clientSettings);
  if (error instanceof client.ClientError)
    return misconfigured(`gave no answer that can be used (${excerpt(error.message)})`, addressSetting);
  // How `fetch` fails.
  if (error instanceof TypeError && error.cause) return misconfigured('cannot be reached', addressSetting);
  return error;
}

/** Runs an exchange with a provider, and words its failure for the person who is waiting. */
export const askProvider = <T>(provider: ProviderNames, exchange: () => Promise<T>): Promise<T> =>
  exchange().catch((error: unknown) => {
    throw refusalFor(error, provider);
  });
