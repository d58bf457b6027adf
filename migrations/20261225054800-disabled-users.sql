create index "users_disabled_index" on users (id) where disabled;
