import { Entity, Unique } from '@mikro-orm/core';
import { type Instant, Integer, Text, Timestamp, Uuid } from './columns';
import { Document } from './document';
import { GuildRecord } from './guild-record';
import { References } from './references';
import type { Visibility } from './visibility';

/** A document's title and text as one author's run of saves left them. */
@Entity({ tableName: 'document_revisions' })
@Unique({ properties: ['guildId', 'documentId', 'version'] })
export class DocumentRevision extends GuildRecord {
  static readonly visibility: Visibility = { to: 'parent' };

  @Uuid() @References(() => Document) documentId!: string;
  /** The document's, after the last of the saves. */
  @Integer() version!: number;
  @Text() title!: string;
  /** Null in the newest, whose text is the document's own. So a save does not write its text twice. */
  @Text({ nullable: true }) content!: string | null;
  /** The text's length in UTF-8. */
  @Integer() size!: number;
  /** Null for a text from before revisions were kept, whose author the log no longer knew. */
  @Text({ nullable: true }) authorId!: string | null;
  @Timestamp() createdAt!: Instant;
  @Timestamp() savedAt!: Instant;
}
