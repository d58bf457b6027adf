import { createHmac } from 'node:crypto';
import { sameSecret } from '../../platform/secrets';
import type { Services } from './services';

/** A value that the service hands out and takes back, on any node. Its bearer can read it, but not change it. */
export class SignedToken<Value> {
  constructor(
    /** Signed with the value, so that a token of one kind passes for no other. */
    private readonly purpose: string,
    readonly lifeMs: number,
  ) {}

  issue(services: Services, value: Value): string {
    const json = JSON.stringify([services.clock.now() + this.lifeMs, value]);
    const text = Buffer.from(json).toString('base64url');
    return `${text}.${this.signatureOf(services, text)}`;
  }

  /** Nothing, if it is forged or has expired. */
  read(services: Services, token: string): Value | undefined {
    const [text = '', signature = ''] = token.split('.');
    if (!sameSecret(signature, this.signatureOf(services, text))) return undefined;
    const [expiry, value] = JSON.parse(Buffer.from(text, 'base64url').toString()) as [number, Value];
    return expiry > services.clock.now() ? value : undefined;
  }

  private signatureOf({ signingKey }: Services, text: string): string {
    return createHmac('sha256', signingKey).update(`${this.purpose} ${text}`).digest('base64url');
  }
}
