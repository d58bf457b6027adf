-- Search finds any part of a word. Beside its words, an entry now holds two kinds of term, each marked after the tag:
-- "~" for what follows each letter of a word, and "=" for a compound such as 10.0.1.2 or c#, which only ranks.

create function search_compounds(tag text, input text) returns text[] language plpgsql immutable strict as $$
begin
  if input !~ '[._:/#+-][0-9A-Za-z]|[0-9A-Za-z][#+]' then return '{}'; end if;
  return array(
    select distinct tag || '=' || spelling
    from regexp_split_to_table(lower(input collate "C"), '[^a-z0-9._:/#+-]+') token, btrim(token, '._:/-') compound,
      unnest(array[compound, substring(compound from '^v([0-9].*)')]) spelling
    where length(compound) <= 64 and compound ~ '[._:/#+-]' and compound ~ '[a-z0-9]' and spelling is not null);
end $$;

-- All the terms of a text. A part has at least three characters and is cut at eight; but the digits that end a word
-- always count, so that 2.14 finds v2.14. Scripts without spaces come in runs already.
-- Left to choose, PostgreSQL plans this anew for each text, which takes longer than running it.
create function search_index(tag text, input text) returns text[]
language plpgsql immutable strict set plan_cache_mode = force_generic_plan as $$
begin
  return array(
    with words as (select distinct substr(term, 5) collate "C" as word from unnest(search_terms(tag, input, true)) term)
    select tag || word from words
    union
    select tag || '~' || substr(word, n, 8) from words, generate_series(2, length(word) - 2) n
    where ascii(word) not between 3584 and 6143 or word !~ '^[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]'
    union
    select tag || '~' || substring(word from '[0-9]+$') from words
    where right(word, 1) between '0' and '9' and word ~ '[^0-9][0-9]{1,2}$'
  ) || search_compounds(tag, input);
end $$;

-- Only ligatures that unfold into long words can give a passage more terms than a tsvector holds. It keeps its words.
create function search_passage(tag text, input text) returns tsvector language plpgsql immutable strict as $$
declare
  terms constant text[] := search_index(tag, input);
begin
  if octet_length(array_to_string(terms, '')) < 800000 then return array_to_tsvector(terms); end if;
  return array_to_tsvector(search_terms(tag, input, true));
end $$;

create or replace function search_add(guild text, id uuid, type text, task uuid, title text, body text) returns void
language plpgsql as $$
declare
  tag constant text := search_tag(guild);
  heading constant tsvector := array_to_tsvector(search_index(tag, title));
  terms constant text[] := coalesce(search_index(tag, body), '{}');
begin
  -- A tsvector holds a megabyte. Past that, the text is indexed in overlapping passages.
  if octet_length(array_to_string(terms, '')) < 900000 then
    insert into search_entries (guild_id, id, part, type, task_id, title_terms, terms)
    values (guild, id, 0, type, task, heading, heading || array_to_tsvector(terms));
  else
    insert into search_entries (guild_id, id, part, type, task_id, title_terms, terms)
    select guild, id, n, type, task, heading,
      heading || search_passage(tag, substr(body, n * 20000 + 1, 20500))
    from generate_series(0, length(body) / 20000) n;
  end if;
end $$;

create or replace function search_defer(guild text, id uuid, title text, body text) returns void language sql
begin atomic
  insert into search_entries (guild_id, id, part, type, title_terms, terms, pending)
  select guild, id, n, 'DOCUMENT', heading, heading, true
  from array_to_tsvector(search_index(search_tag(guild), title)) heading, generate_series(0, length(body) / 20000) n;
end;

create or replace function search_is_slow(body text) returns boolean language sql immutable strict
  return length(body) > 50000;

-- If the passages are too large to become one entry, they stay, and one more entry holds just their whole words.
create or replace function search_join_passages(guild text, document uuid) returns void language plpgsql as $$
declare
  bytes bigint;
  word_bytes bigint;
  terms_of_all text[];
begin
  if exists (select from search_entries where guild_id = guild and id = document and pending) then return; end if;
  if (select search_is_unspaced(content) from documents where guild_id = guild and id = document) then return; end if;
  select array_agg(term), sum(octet_length(term)), sum(octet_length(term)) filter (where substr(term, 5, 1) not in ('~', '='))
    into terms_of_all, bytes, word_bytes
    from (select distinct unnest(tsvector_to_array(terms)) collate "C" as term
          from search_entries where guild_id = guild and id = document) found;
  if bytes < 950000 then
    delete from search_entries where guild_id = guild and id = document and part > 0;
    update search_entries set terms = array_to_tsvector(terms_of_all) where guild_id = guild and id = document;
  elsif word_bytes < 950000 then
    insert into search_entries (guild_id, id, part, type, title_terms, terms)
    select guild, document, -1, type, title_terms,
      array_to_tsvector(array(select term from unnest(terms_of_all) term where substr(term, 5, 1) not in ('~', '=')))
    from search_entries where guild_id = guild and id = document and part = 0;
  end if;
end $$;

-- A query's 32 longest words, each as a whole word, the start of one and a part of one. A long part is looked for as
-- overlapping runs of eight. No term holds a quote or a backslash.
create function search_words(guild text, input text)
returns table (whole tsquery, start tsquery, part tsquery, weight int) language plpgsql immutable strict rows 2 as $$
declare
  tag constant text := search_tag(guild);
begin
  return query
    select format('%L', tag || word)::tsquery, format('%L:*', tag || word)::tsquery,
      case when length(word) >= 3 then (
             select string_agg(distinct format('%L:*', tag || '~' || substr(word, least(n, greatest(length(word) - 7, 1)), 8)), '&')
             from generate_series(1, greatest(length(word) - 4, 1), 4) n)
           when word ~ '^[0-9]+$' then format('%L', tag || '~' || word) end::tsquery,
      least(octet_length(word), 8)
    from (select distinct substr(term, 5) as word from unnest(search_terms(tag, input, false)) term) words
    order by length(word) desc, word limit 32;
end $$;

-- What an entry must hold to match all ('&') or any ('|') of a query's words; null for a query without words.
create function search_wanted(guild text, input text, operator text) returns tsquery language sql immutable strict
  return (select string_agg(format('(%s)', coalesce(start || part, start)), operator)::tsquery from search_words(guild, input));

create or replace function search_hits(guild text, input text, operator text) returns setof search_entries
language plpgsql stable strict rows 10 set enable_seqscan = off as $$
declare
  wanted constant tsquery := search_wanted(guild, input, operator);
begin
  if wanted is null then return; end if;
  return query select * from search_entries where terms @@ wanted and guild_id is not distinct from guild;
end $$;

create or replace function search_is_common(guild text, input text, most int) returns boolean
language plpgsql stable strict set enable_seqscan = off as $$
declare
  wanted constant tsquery := search_wanted(guild, input, '&');
begin
  return exists (
    select from search_entries
    where terms @@ wanted and guild_id is not distinct from guild and type = 'TASK' offset most);
end $$;

drop function search_query;

set constraints all immediate;
truncate search_entries;
select count(search_add(guild_id, id, 'TASK', id, text, search_body(description, subtasks))) from tasks;
select count(search_add(guild_id, id, 'COMMENT', task_id, '', text)) from comments;
select count(search_add(guild_id, id, 'DOCUMENT', null, title, content)) from documents where not search_is_slow(content);
select count(search_defer(guild_id, id, title, content)) from documents where search_is_slow(content);
