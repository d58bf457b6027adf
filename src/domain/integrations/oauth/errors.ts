import { AppError, invalid } from '../../../platform/errors';

type OAuthErrorName =
  | 'invalid_request'
  | 'invalid_client'
  | 'invalid_grant'
  | 'invalid_scope'
  | 'invalid_target'
  | 'unsupported_grant_type'
  | 'unsupported_response_type';

// RFC 6749 allows only ASCII without quotes in these messages, so they never repeat the input.

export function oauthInvalid(oauthError: OAuthErrorName, field: string, message: string): AppError {
  const error = invalid(field, message);
  error.facts.oauthError = oauthError;
  return error;
}

export const invalidClient = (message: string) =>
  new AppError('UNAUTHENTICATED', message, { oauthError: 'invalid_client' });

export function required(field: string, value: string | null | undefined): string {
  if (!value) throw oauthInvalid('invalid_request', field, 'is required');
  return value;
}
