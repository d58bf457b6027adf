import type { Row } from '../../../../entities/columns';
import { Document } from '../../../../entities/document';
import { statement } from '../../../platform/database/statement';
import { columnsOf } from '../../kernel/select-list';

/** Runs under the guild's lock, over all its projects. */
export const dropDocumentLabel = statement<[guildId: string, labelId: string]>(`
  update documents set label_ids = array_remove(label_ids, $2::uuid)
  where guild_id = $1 and $2::uuid = any(label_ids)`);

const PUBLIC_FIELDS = ['guildId', 'id', 'version', 'title', 'updatedAt'] as const;

/** The one read that starts from no guild: a published document's address holds only its id. */
export const findPublicDocument = statement<
  [id: string],
  Pick<Row<Document>, (typeof PUBLIC_FIELDS)[number]> & { epoch: string }
>(`
  select ${columnsOf(Document, 'd', PUBLIC_FIELDS)}, c.epoch
  from documents d
  join projects p on p.guild_id = d.guild_id and p.id = d.project_id and not p.in_bin and not p.purging
  join guild_counters c on c.guild_id = d.guild_id
  where d.id = $1 and d.is_public and not d.in_bin`);

export const findPublicContent = statement<[guildId: string, id: string], { content: string }>(`
  select content from documents where guild_id = $1 and id = $2 and is_public`);

export const findMentionedMembers = statement<
  [guildId: string, ids: string[]],
  { id: string; name: string }
>(`
  select m.id, coalesce(m.nickname, u.name) as name
  from members m join users u on u.id = m.id
  where m.guild_id = $1 and m.id = any($2::text[])`);
