import { hash, randomBytes, timingSafeEqual } from 'node:crypto';

/** 256 random bits, after a prefix that tells people and secret scanners what it is. */
export const newSecret = (prefix = '') => prefix + randomBytes(32).toString('base64url');

/** Secrets of ours are random, so a fast hash is enough to store them by. */
export const digest = (data: string | Buffer) => hash('sha256', data, 'base64url');

export const sameSecret = (a: string, b: string) =>
  timingSafeEqual(Buffer.from(digest(a)), Buffer.from(digest(b)));
