import path from 'node:path';
import { z } from 'zod';
import { AppError, StartupError } from './errors';
import { validate } from './validation';

const whole = (min: number, max: number) =>
  z.string().regex(/^\d+$/, 'must be a whole number').transform(Number).pipe(z.number().min(min).max(max));

const url = (...schemes: string[]) =>
  z.url({
    protocol: new RegExp(`^(${schemes.join('|')})$`),
    error: `must be a URL that begins with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`,
  });

/** Paths are added to it, and its scheme and host are compared as text. */
const baseUrl = url('http', 'https')
  .refine((text) => !/[?#]/.test(text), 'cannot have a query or a fragment')
  .transform((text) => new URL(text).href.replace(/\/+$/, ''));

const origin = baseUrl.refine(
  (text) => text === URL.parse(text)?.origin,
  'must be an origin, without a path',
);

const hasPort = (text: string) => /^[^/]*:\d+$/.test(text) && Number(text.split(':').pop()) < 2 ** 16;

const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));

const flag = z.stringbool({ error: 'must be true or false' });

/** Names may hold spaces, so only commas part them. */
const names = z.string().transform((text) => text.split(/\s*,\s*/).filter(Boolean));

const trustProxy = z.string().transform((text) => {
  if (/^(true|on)$/i.test(text)) return true;
  if (/^(false|off)$/i.test(text)) return false;
  return /^\d+$/.test(text) ? Number(text) : text;
});

const environment = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: whole(0, 65_535).default(4000),
  DATA_DIR: z
    .string()
    .default('./data')
    .transform((folder) => path.resolve(folder)),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must begin with postgres://')
    .optional(),
  DATABASE_POOL_SIZE: whole(1, 1000).default(10),
  DATABASE_WAIT_MS: whole(1, 3_600_000).default(60_000),
  STATEMENT_TIMEOUT_MS: whole(0, 3_600_000).default(15_000),
  PUBLIC_URL: baseUrl.optional(),
  CDN_URL: baseUrl.optional(),
  BOOTSTRAP_API_KEY: z
    .string()
    .min(32)
    .regex(/^[!-~]*$/, 'must be ASCII without spaces')
    .optional(),
  PLANS_FILE: z.string().optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error', 'silent']))
    .default('info'),
  CORS_ORIGINS: list.pipe(z.array(origin)).optional(),
  TRUST_PROXY: trustProxy.default(false),

  MAX_UPLOAD_BYTES: whole(1, Number.MAX_SAFE_INTEGER).default(100 * 1024 * 1024),
  S3_BUCKET: z.string().optional(),
  S3_ENDPOINT: baseUrl.optional(),
  S3_FORCE_PATH_STYLE: flag.optional(),
  AWS_REGION: z.string().default('us-east-1'),
  AWS_ACCESS_KEY_ID: z.string().optional(),
  AWS_SECRET_ACCESS_KEY: z.string().optional(),
  CLAMD_ADDRESS: z
    .string()
    .refine((text) => /^[/.]/.test(text) || hasPort(text), 'must be host:port or a socket path')
    .optional(),

  SMTP_URL: url('smtp', 'smtps').optional(),
  MAIL_FROM: z
    .string()
    .regex(/[^\s<]@[^\s>]/, 'must hold a mail address')
    .default('Guildhall <guildhall@localhost>'),
  WEBHOOK_ALLOWED_HOSTS: list
    .pipe(z.array(z.string().regex(/^[^/*]+$/, 'must be a host or host:port')))
    .default([]),

  OPENAI_API_KEY: z.string().optional(),
  OPENAI_BASE_URL: baseUrl.optional(),
  AI_MODEL: z.string().optional(),
  AI_MAX_TOKENS_FIELD: z.enum(['max_completion_tokens', 'max_tokens']).optional(),
  AI_REASONING_TOKENS: whole(0, 1_000_000).default(8000),
  AI_REASONING_EFFORT: z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh']).optional(),
  AI_TIMEOUT_MS: whole(1, 600_000).default(60_000),

  SLACK_SIGNING_SECRET: z.string().optional(),
  SLACK_BOT_TOKEN: z.string().optional(),
  SLACK_API_URL: baseUrl.optional(),
  CHATAPP_STATUS: z.enum(['200', '201']).transform(Number).optional(),

  DISCORD_APPLICATION_ID: z.string().regex(/^\d+$/, 'must be digits').optional(),
  DISCORD_PUBLIC_KEY: z
    .string()
    .regex(/^[\da-f]{64}$/i, 'must be 64 hexadecimal digits')
    .optional(),
  DISCORD_BOT_TOKEN: z.string().optional(),
  DISCORD_CLIENT_SECRET: z.string().optional(),
  DISCORD_API_URL: baseUrl.default('https://discord.com/api'),

  PASSWORD_SIGN_IN: flag.default(true),
  OIDC_ISSUER: url('https', 'http')
    .refine((text) => !text.includes('/.well-known/'), 'must be the issuer itself, without /.well-known/')
    .transform((text) => new URL(text).href)
    .optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_CLIENT_AUTH: z.enum(['client_secret_post', 'client_secret_basic']).optional(),
  OIDC_NAME: z.string().max(60).optional(),
  OIDC_SCOPES: list.optional(),
  OIDC_GROUPS_CLAIM: z.string().optional(),
  OIDC_TRUST_EMAIL: flag.optional(),
  OIDC_GUILD_ID: z.string().optional(),
  OIDC_ALLOWED_DOMAINS: list.optional(),
  OIDC_ALLOWED_GROUPS: names.optional(),
});

export type Settings = z.output<typeof environment>;

/** Any setting whose name begins so is of no use without these. */
const COMPANIONS: Record<string, (keyof Settings)[]> = {
  S3_ENDPOINT: ['S3_BUCKET'],
  OIDC_: ['OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET'],
  OIDC_ALLOWED_: ['OIDC_GUILD_ID'],
  DISCORD_CLIENT_SECRET: ['DISCORD_APPLICATION_ID'],
  DISCORD_PUBLIC_KEY: ['DISCORD_APPLICATION_ID', 'DISCORD_BOT_TOKEN'],
  DISCORD_BOT_TOKEN: ['DISCORD_APPLICATION_ID', 'DISCORD_PUBLIC_KEY'],
};

const consistent = environment.superRefine((settings, check) => {
  const refuse = (name: string, message: string) => check.addIssue({ code: 'custom', path: [name], message });
  for (const [prefix, companions] of Object.entries(COMPANIONS)) {
    const given = Object.keys(settings).find((name) => name.startsWith(prefix));
    for (const name of companions) if (given && !settings[name]) refuse(name, `is required with ${given}`);
  }
  if (!settings.PASSWORD_SIGN_IN && !settings.OIDC_ISSUER && !settings.DISCORD_CLIENT_SECRET)
    refuse('PASSWORD_SIGN_IN', 'can be false only with OIDC_ISSUER or DISCORD_CLIENT_SECRET');
});

/** Reads the settings from environment variables. An empty one counts as unset. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const given = Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  try {
    return validate(consistent, Object.fromEntries(given));
  } catch (error) {
    throw error instanceof AppError ? new StartupError(`Bad setting: ${error.message}`) : error;
  }
}

export interface Urls {
  base: string;
  cdn: string;
}

/** The path that a proxy serves the service under, such as `/guildhall`. Usually it is empty. */
export const basePathOf = ({ base }: Urls) => new URL(base).pathname.replace(/\/$/, '');

export function urlsOf(settings: Settings, port = settings.PORT): Urls {
  const host = ['0.0.0.0', '::'].includes(settings.HOST) ? 'localhost' : settings.HOST;
  const base = settings.PUBLIC_URL ?? `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
  return { base, cdn: settings.CDN_URL ?? `${base}/cdn` };
}
