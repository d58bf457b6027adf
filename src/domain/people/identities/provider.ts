import type { Identity, IdentityProvider } from '../../../../entities/identity';
import { accountEmail } from '../../../../schema/rules';
import { excerpt } from '../../text/plain-text';

export type Subject = Pick<Identity, 'provider' | 'issuer' | 'subject'>;

/** What a provider says of whoever has signed in there. */
export interface Profile extends Subject {
  name: string;
  label: string;
  email?: string;
  /** Whether the provider vouches for the address. */
  isVerified?: boolean;
  /** Absent is not empty: a provider may leave the claim out, as Entra does for a long list. */
  groups?: string[];
}

/** What ties a provider's answer to the browser that asked for it. */
export interface Checks {
  /** Where the provider sends the browser back to. */
  callback: string;
  state: string;
  nonce: string;
  codeVerifier: string;
}

/** A place where people prove who they are. Its methods throw a refusal that a person can read. */
export interface SignInProvider {
  id: IdentityProvider;
  name: string;
  issuer: string;
  /** Where to send the browser. */
  authorizationUrl(checks: Checks): Promise<URL>;
  /** Redeems the address that the browser came back with. */
  profileFrom(answer: URL, checks: Checks): Promise<Profile>;
}

/** The first of a provider's values that can stand as a name. */
export const nameAmong = (...values: unknown[]) =>
  values.map((value) => (typeof value === 'string' ? excerpt(value.toWellFormed()) : '')).find(Boolean) ??
  'Unnamed';

export const addressIn = (value: unknown) => accountEmail.safeParse(value).data;
