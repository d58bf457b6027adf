import { createHash } from 'node:crypto';
import type { Request, Response } from 'express';
import { errorHeaders } from '../../../rest-facade/send';
import type { AppError, ErrorCode } from '../../platform/errors';
import { basePathOf, type Urls } from '../../platform/settings';

// People follow links into the API too: from an app to `authorize`, from a mail, to a file. This page loads nothing,
// since a CDN's host serves no script or style.

/** `Accept` alone does not tell, as some programs ask for HTML by default. */
export const isNavigation = ({ method, headers }: Request) =>
  method === 'GET' &&
  !headers.authorization &&
  !!headers.accept?.includes('text/html') &&
  (headers['sec-fetch-dest'] === 'document' || headers['upgrade-insecure-requests'] === '1');

export interface Words {
  title: string;
  text: string;
  /** For whoever can mend it. */
  detail?: string;
  link?: { name: string; href: string };
}

const NO_ACCESS = {
  title: 'You do not have access to this',
  text: 'Ask an admin of its workspace for access.',
};

const BY_CODE: Partial<Record<ErrorCode, Words>> = {
  NOT_FOUND: {
    title: 'There is nothing here',
    text: 'It may have been removed, or the link may be incomplete.',
  },
  MISSING_PERMISSION: NO_ACCESS,
  NOT_A_MEMBER: NO_ACCESS,
  MALWARE_BLOCKED: {
    title: 'This file is blocked',
    text: 'The virus scanner found something harmful in it.',
  },
  SCAN_PENDING: { title: 'This file is being checked', text: 'Reload this page in a moment.' },
  SCAN_FAILED: { title: 'This file is held back', text: 'It could not be checked for viruses.' },
  RATE_LIMITED: { title: 'Too many requests', text: 'Wait a little, then reload this page.' },
  UNAVAILABLE: { title: 'The server cannot do this just now', text: 'Reload this page in a moment.' },
  INTERNAL_ERROR: {
    title: 'Something went wrong on the server',
    text: 'Try again, and tell its operator if it goes on.',
  },
};

function wordsFor({ path, url }: Request, { code, status, message }: AppError, urls: Urls): Words {
  const calendarKey = /\/booking\/([\w-]+)\/verify-email\//.exec(path)?.[1];
  if (calendarKey && [400, 404].includes(status))
    return {
      title: 'This link no longer works',
      text: 'A link that verifies your address works for an hour. Book again to get a new one.',
      link: { name: 'Back to the booking page', href: `${basePathOf(urls)}/book/${calendarKey}` },
    };
  if (path.includes('/oauth/authorize') && status === 400)
    return {
      title: 'This request cannot be approved',
      text: 'The app that sent you here is not set up correctly. Nothing was shared with it.',
      detail: `For its developer: ${message}`,
    };
  if (code === 'UNAUTHENTICATED')
    return {
      title: 'Sign in to open this',
      text: 'You are not signed in, or your sign-in has ended.',
      link: { name: 'Sign in', href: `${urls.base}/sign-in?next=${encodeURIComponent(url)}` },
    };
  return (
    BY_CODE[code] ?? {
      title: 'This link cannot be opened',
      text: 'Ask whoever sent it for a new one.',
      detail: message,
    }
  );
}

const STYLE = `
:root { color-scheme: light dark; background: light-dark(#fbfbfc, #101114); color: light-dark(#1b1d24, #ebecf0) }
body { margin: min(14vh, 140px) 16px; font: 14px/1.45 system-ui, sans-serif; text-align: center; overflow-wrap: anywhere }
main { max-width: 342px; margin: auto; padding: 28px; border: 1px solid light-dark(#e3e5ea, #2d3038); border-radius: 16px; background: light-dark(#fff, #1f2127) }
h1 { margin: 0; font-size: 22px; font-weight: 600; letter-spacing: -0.02em; line-height: 1.25 }
p { margin: 10px 0 0; color: light-dark(#5d6270, #a3a8b6) }
a { display: block; margin-top: 20px; padding: 12px; border-radius: 8px; background: #4f52d9; color: #fff; font-weight: 500; text-decoration: none }`;

const POLICY = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'; frame-ancestors 'none'`;

const escaped = (text: string) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const pageOf = ({ title, text, detail, link }: Words) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Guildhall</title>
<style>${STYLE}</style>
<main>
<h1>${title}</h1>
<p>${escaped(text)}</p>
${detail ? `<p><small>${escaped(detail)}</small></p>` : ''}
${link ? `<a href="${escaped(link.href)}">${link.name}</a>` : ''}
</main>
</html>`;

export function sendWords(response: Response, refusal: AppError, words: Words): void {
  response
    .status(refusal.status)
    .set(errorHeaders(refusal))
    .set({
      'content-security-policy': POLICY,
      'referrer-policy': 'strict-origin',
      'cache-control': 'no-store',
    })
    .type('html')
    .end(pageOf(words));
}

/** What a program gets as JSON, with the same status, for a person. */
export const sendRefusalPage = (request: Request, response: Response, refusal: AppError, urls: Urls) =>
  sendWords(response, refusal, wordsFor(request, refusal, urls));
