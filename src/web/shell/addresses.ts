// The addresses within a workspace, as the router names them.

export const guildHref = (guildId: string) => `/g/${encodeURIComponent(guildId)}`;

export const projectHref = (guildId: string, projectId: string) =>
  `${guildHref(guildId)}/project/${projectId}`;

export const taskHref = (guildId: string, idOrNumber: string | number) =>
  `${guildHref(guildId)}/task/${encodeURIComponent(idOrNumber)}`;

export const importHref = (guildId: string, importId?: string) =>
  `${guildHref(guildId)}/import${importId ? `/${importId}` : ''}`;

export const placeHref = (guildId: string, path: string, id?: string) =>
  `${guildHref(guildId)}/${path}${id ? `/${encodeURIComponent(id)}` : ''}`;

/** Someone who is in no workspace has only the account's own address. */
export const sectionHref = (guildId: string | undefined, section: string) =>
  guildId ? `${guildHref(guildId)}/settings/${section}` : `/account/${section}`;

/** Who holds what in one project. */
export const accessHref = (guildId: string, projectId: string) =>
  `${sectionHref(guildId, 'permissions')}?in=${projectId}`;
