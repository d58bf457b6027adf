import { randomUUID } from 'node:crypto';

export const PASSWORD = 'a long passphrase';

export const newAddress = () => `${randomUUID()}@example.com`;

/** The token of the one link in a mail's text or a URL. */
export const tokenIn = (text) => /\/(?:sign-in|invite)\/(\S+)/.exec(text)[1];

/** A browser on one of the service's own pages, with the cookie that an answer set, if any. */
export function browser(service, answer) {
  const cookie = answer?.headers.get('set-cookie')?.split(';')[0];
  if (answer && !cookie)
    throw new Error(`No cookie was set: ${JSON.stringify(answer.body ?? answer.errors)}`);
  return service.anonymous.with({ headers: { origin: service.url, ...(cookie && { cookie }) } });
}

export const signIn = (service, email, password = PASSWORD) =>
  browser(service).post('/session', { email, password });

export const useLink = (service, text) => browser(service).post(`/sign-in-links/${tokenIn(text)}`);
