-- Any very long document is indexed a passage at a time, since the embedded database has one connection for everyone.
alter function search_is_slow rename to search_is_unspaced;

create function search_is_slow(body text) returns boolean language sql immutable strict
  return octet_length(body) > 300000 or octet_length(body) - length(body) > 100000;

-- Its passages then become one entry, so that a query's words may stand anywhere in it, unless that would be too large.
create function search_join_passages(guild text, document uuid) returns void language plpgsql as $$
declare
  passage tsvector;
  joined tsvector := '';
begin
  if exists (select from search_entries where guild_id = guild and id = document and pending) then return; end if;
  for passage in select terms from search_entries where guild_id = guild and id = document loop
    -- A tsvector spends four bytes on each term beside its text, of which it holds a megabyte.
    if pg_column_size(joined) - 4 * length(joined) + octet_length(passage::text) > 950000 then return; end if;
    joined := joined || passage;
  end loop;
  if (select search_is_unspaced(content) from documents where guild_id = guild and id = document) then return; end if;
  delete from search_entries where guild_id = guild and id = document and part > 0;
  update search_entries set terms = joined where guild_id = guild and id = document;
end $$;
