alter table "search_entries" add column "pending" boolean not null default false;
create index "search_entries_pending_index" on search_entries (guild_id) where pending;

-- What is searched of a task beside its text.
create function search_body(description text, subtasks jsonb) returns text language plpgsql immutable as $$
begin
  if subtasks = '[]' then return description; end if;
  return concat_ws(e'\n', description,
    (select left(string_agg(subtask ->> 'text', e'\n'), 50000) from jsonb_array_elements(subtasks) subtask));
end $$;

-- A script without spaces gives a term for each character, so a long text in one takes seconds to index.
create function search_is_slow(body text) returns boolean language sql immutable strict
  return octet_length(body) - length(body) > 100000
    and length(regexp_replace(body, '[^\u0e00-\u109f\u1780-\u17ff\u2600-\U0003ffff]+', '', 'g')) > 50000;

-- Such a document's passages hold only its title at first, and are filled in one at a time.
create function search_defer(guild text, id uuid, title text, body text) returns void language sql
begin atomic
  insert into search_entries (guild_id, id, part, type, title_terms, terms, pending)
  select guild, id, n, 'DOCUMENT', heading, heading, true
  from array_to_tsvector(search_terms(search_tag(guild), title, true)) heading,
    generate_series(0, length(body) / 20000) n;
end;

create or replace function search_follow() returns trigger language plpgsql as $$
begin
  -- Ticking a subtask changes no word.
  if tg_op = 'UPDATE' and tg_table_name = 'tasks' then
    if (old.text, search_body(old.description, old.subtasks))
      is not distinct from (new.text, search_body(new.description, new.subtasks)) then return null; end if;
  end if;
  if tg_op <> 'INSERT' then delete from search_entries where guild_id = old.guild_id and id = old.id; end if;
  if tg_op = 'DELETE' then return null; end if;
  case tg_table_name
    when 'tasks' then
      perform search_add(new.guild_id, new.id, 'TASK', new.id, new.text, search_body(new.description, new.subtasks));
    when 'comments' then perform search_add(new.guild_id, new.id, 'COMMENT', new.task_id, '', new.text);
    when 'documents' then
      if search_is_slow(new.content) then perform search_defer(new.guild_id, new.id, new.title, new.content);
      else perform search_add(new.guild_id, new.id, 'DOCUMENT', null, new.title, new.content);
      end if;
  end case;
  return null;
end $$;

create or replace trigger search_follow after insert or delete or update of text, description, subtasks on tasks
  for each row execute function search_follow();

delete from search_entries e using tasks t where t.subtasks <> '[]' and e.guild_id = t.guild_id and e.id = t.id;
select search_add(guild_id, id, 'TASK', id, text, search_body(description, subtasks)) from tasks where subtasks <> '[]';
