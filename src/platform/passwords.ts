import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

/** scrypt with 32 MiB of memory, one of the equivalent settings that OWASP recommends. */
const COST = { N: 2 ** 15, r: 8, p: 3 };

const derive = (password: string, salt: string, cost: typeof COST) =>
  new Promise<Buffer>((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, 32, { ...cost, maxmem: 256 * cost.N * cost.r }, (error, key) => {
      if (error) reject(error);
      else resolve(key);
    });
  });

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  const key = await derive(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt, key.toString('base64url')].join('$');
}

/** Takes as long without a hash as with one, so that timing does not tell which accounts exist. */
export async function passwordMatches(password: string, hash: string | undefined): Promise<boolean> {
  const [, N, r, p, salt = '', key = ''] = (hash ?? '').split('$');
  const derived = await derive(password, salt, hash ? { N: Number(N), r: Number(r), p: Number(p) } : COST);
  return hash !== undefined && timingSafeEqual(derived, Buffer.from(key, 'base64url'));
}
