import { Entity } from '@mikro-orm/core';
import { type Instant, Timestamp, Uuid } from './columns';

/** Bytes in the file store that no file owns: an upload under way, or what a deletion left. It outlives its guild. */
@Entity({ tableName: 'loose_objects' })
export class OrphanObject {
  @Uuid({ primary: true }) key!: string;
  @Timestamp({ index: true }) discardAt!: Instant;
}
