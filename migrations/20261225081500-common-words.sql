-- Whether more than `most` of the guild's tasks hold all of a query's words. Unlike `search_hits`, it stops there.
create function search_is_common(guild text, input text, most int) returns boolean
language plpgsql stable strict set enable_seqscan = off as $$
declare
  wanted constant tsquery := (select string_agg(term || ':*', '&') from search_query(guild, input) term);
begin
  return exists (
    select from search_entries
    where terms @@ wanted and guild_id is not distinct from guild and type = 'TASK' offset most);
end $$;
