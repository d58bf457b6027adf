import { statement } from '../../../platform/database/statement';

/** A folder and those above it, from the root down. */
export const findFolderPath = statement<[guildId: string, id: string], { id: string }>(`
  with recursive up as (
    select id, parent_id, 1 as steps from folders where guild_id = $1 and id = $2
    union all
    select f.id, f.parent_id, steps + 1 from up join folders f on f.guild_id = $1 and f.id = up.parent_id)
  select id from up order by steps desc`);

/** How many levels a folder spans, itself included. */
export const measureFolderHeight = statement<[guildId: string, id: string], { levels: number }>(`
  with recursive down as (
    select id, 1 as level from folders where guild_id = $1 and id = $2
    union all
    select f.id, level + 1 from down join folders f on f.guild_id = $1 and f.parent_id = down.id)
  select coalesce(max(level), 0) as levels from down`);

/** The folders and files anywhere below a folder. */
export const findFolderContents = statement<[guildId: string, id: string], { id: string }>(`
  with recursive down as (
    select $2::uuid as id
    union all
    select f.id from down join folders f on f.guild_id = $1 and f.parent_id = down.id)
  select id from down where id <> $2
  union all
  select f.id from down join files f on f.guild_id = $1 and f.folder_id = down.id`);
