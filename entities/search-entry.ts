import { Entity, Property } from '@mikro-orm/core';
import { Flag, Integer, SqlIndex, Text, Uuid } from './columns';
import { GuildRecord } from './guild-record';

export const SEARCH_TYPES = ['TASK', 'COMMENT', 'DOCUMENT'] as const;
export type SearchType = (typeof SEARCH_TYPES)[number];

const Terms = () => Property({ type: 'string', columnType: 'tsvector' });

// Writes gather in a list that every search reads through, so it is kept short.
const termsIndex = (name: string, column: string, type: SearchType) =>
  SqlIndex(
    `search_entries_${name}_index`,
    `search_entries using gin (${column}) with (gin_pending_list_limit = 128) where type = '${type}'`,
  );

/**
 * The words of a task, comment or document, under that record's id. Triggers write these rows, so they are right
 * however a record was written, and a task that only moves is not indexed again.
 */
@Entity({ tableName: 'search_entries' })
@termsIndex('task_titles', 'title_terms', 'TASK')
@termsIndex('tasks', 'terms', 'TASK')
@termsIndex('comments', 'terms', 'COMMENT')
@termsIndex('documents', 'terms', 'DOCUMENT')
// Guild and type are joined so that no other query is tempted to read all of a type through this index.
@SqlIndex('search_entries_shortest_index', 'search_entries ((guild_id || type), length(terms), id desc)')
@SqlIndex('search_entries_pending_index', 'search_entries (guild_id) where pending')
export class SearchEntry extends GuildRecord {
  /** 0, unless the text is indexed in passages. */
  @Integer({ primary: true }) part!: number;
  @Text() type!: SearchType;
  /** The task itself, or the one that the comment is on. */
  @Uuid({ nullable: true }) taskId!: string | null;
  @Terms() titleTerms!: string;
  @Terms() terms!: string;
  /** A passage of a long document, whose `terms` are as yet only the title's. */
  @Flag({ default: false }) pending!: boolean;
}
