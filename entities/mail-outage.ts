import { Entity } from '@mikro-orm/core';
import { type Instant, Integer, Timestamp } from './columns';

/** The one row that exists from a failure to hand mail over until the next success, on whichever node. */
@Entity({ tableName: 'mail_outage' })
export class MailOutage {
  @Integer({ primary: true }) id!: 1;
  @Timestamp() since!: Instant;
}
