import { z } from 'zod';
import { OAuthClient } from '../../../../entities/oauth-client';
import { unownedRedirectUris } from '../../../../schema/oauth';
import { defaultable, name } from '../../../../schema/rules';
import { HOUR, later, MINUTE } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import { download } from '../../../platform/outgoing-http';
import { validate } from '../../../platform/validation';
import type { Context } from '../../kernel/context';
import { rateLimit } from '../../kernel/rate-limit';
import { findClient } from './clients';
import { oauthInvalid } from './errors';
import { ownerless } from './registration';

// A client ID metadata document: an app's `client_id` is the address at which it describes itself.

const MAX_ADDRESS = 2000;
const MAX_BYTES = 64 * 1024;
const FRESH_MS = HOUR;
const FETCHES = { what: "requests for apps' metadata documents", max: 30, windowMs: MINUTE };

/** What else a document holds, such as grant types that are not offered here, is passed over. */
const Metadata = z.object({
  client_id: z.string(),
  client_name: defaultable(name).optional(),
  redirect_uris: unownedRedirectUris,
  token_endpoint_auth_method: z.string().default('none'),
  token_endpoint_auth_methods_supported: z.array(z.string()).default([]),
});

const badDocument = (problem: string) =>
  oauthInvalid('invalid_client', 'clientId', `names a metadata document that ${problem}`);

export const isDocumentAddress = (clientId: string) => /^https?:\/\//.test(clientId);

/** One spelling for each document, so that the host which the user is shown is the one that was asked. */
function readAddress(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const isPlain = url && url.origin + url.pathname + url.search === address && url.pathname !== '/';
  if (isPlain && address.length <= MAX_ADDRESS) return url;
  throw oauthInvalid(
    'invalid_client',
    'clientId',
    `must be a normalised URL of at most ${MAX_ADDRESS} characters, with a path and without a login or fragment`,
  );
}

function parse(bytes: Buffer) {
  try {
    return validate(Metadata, JSON.parse(bytes.toString()), 'it');
  } catch (error) {
    throw badDocument(
      error instanceof AppError ? `is not valid: ${error.message.slice(0, -1)}` : 'is not JSON',
    );
  }
}

async function readDocument(ctx: Context, address: string) {
  const url = readAddress(address);
  await rateLimit(ctx, FETCHES, ctx.caller.userId);
  ctx.memory?.setAside();
  const bytes = await download(url, ctx.services.settings.WEBHOOK_ALLOWED_HOSTS, MAX_BYTES, {
    followRedirects: false,
  });
  if ('problem' in bytes) throw badDocument(bytes.problem);

  const document = parse(bytes);
  const { client_name: name = url.host, redirect_uris: redirectUris } = document;
  if (document.client_id !== address) throw badDocument('gives another client_id than its own address');
  if (
    ![document.token_endpoint_auth_method, ...document.token_endpoint_auth_methods_supported].includes('none')
  )
    throw badDocument('does not offer the token_endpoint_auth_method none');
  return { name, redirectUris };
}

/** The app that a `client_id` names. One with a document is read first, unless that was done lately. */
export async function currentClient(ctx: Context, clientId: string) {
  const { db } = ctx.services;
  const known = await findClient(db, clientId);
  const metadataUrl = known?.metadataUrl ?? clientId;
  const isFresh = known?.metadataReadAt && ctx.now < later(known.metadataReadAt, FRESH_MS);
  if (isFresh || !isDocumentAddress(metadataUrl)) return known;

  const described = { ...(await readDocument(ctx, metadataUrl)), metadataReadAt: ctx.now };
  await db.em
    .createQueryBuilder(OAuthClient)
    .insert({ ...ownerless(ctx), ...described, metadataUrl })
    .onConflict('metadataUrl')
    .merge(['name', 'redirectUris', 'metadataReadAt'])
    .execute();
  return findClient(db, metadataUrl);
}
