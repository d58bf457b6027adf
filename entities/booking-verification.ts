import { Entity } from '@mikro-orm/core';
import { BookingLink } from './booking-link';
import { type Instant, Text, Timestamp, Uuid } from './columns';
import { GuildOwned } from './guild-record';
import { References } from './references';

/** A mailed link that proves a guest's address to one booking link. */
@Entity({ tableName: 'booking_verifications' })
export class BookingVerification extends GuildOwned {
  @Uuid({ primary: true }) @References(() => BookingLink) linkId!: string;
  @Text({ primary: true }) hash!: string;
  @Text() email!: string;
  @Text({ nullable: true }) pageDomain!: string | null;
  @Timestamp({ index: true }) expiresAt!: Instant;
}
