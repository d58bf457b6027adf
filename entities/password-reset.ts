import { Entity } from '@mikro-orm/core';
import { type Instant, Timestamp, Uuid } from './columns';
import { Credential } from './credential';
import { References } from './references';

/** Lets a session that began with a link set one new password without knowing the old one. */
@Entity({ tableName: 'password_resets' })
export class PasswordReset {
  @Uuid({ primary: true }) @References(() => Credential) credentialId!: string;
  @Timestamp() expiresAt!: Instant;
}
