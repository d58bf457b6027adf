export interface GuildRef {
  guildId: string;
}

export interface RecordRef extends GuildRef {
  id: string;
}

export interface ProjectRef extends GuildRef {
  projectId: string;
}

/** With `projectId`, the record counts as not found unless it is in that project. */
export interface ProjectRecordRef extends RecordRef {
  projectId?: string | null;
}
