import { Entity } from '@mikro-orm/core';
import { Integer, Text } from './columns';

/** The one row that the first start writes. */
@Entity({ tableName: 'instance' })
export class Instance {
  @Integer({ primary: true }) id!: 1;
  /** Signs links that any node must be able to verify. */
  @Text() signingKey!: string;
}
