import { Entity } from '@mikro-orm/core';
import { BigInteger, Text, Uuid } from './columns';
import { Credential } from './credential';
import { References } from './references';

/** Requests made in the latest hour (`2027-03-04T10`) and month (`2027-03`) in which there were any. */
@Entity({ tableName: 'credential_usage' })
export class CredentialUsage {
  @Uuid({ primary: true }) @References(() => Credential) credentialId!: string;
  @Text() hour!: string;
  @BigInteger() hourly!: number;
  @Text() month!: string;
  @BigInteger() monthly!: number;
}
