import { useEffect } from 'react';
import { useRoute } from 'wouter';
import { lastVisited, noteVisit } from './last-visited';
import type { Viewer } from './session';
import { useQueryParam } from './use-query-param';

/** The guild that the address names, else the one last used, else the first. */
export function useGuildId({ guilds }: Viewer): string | undefined {
  const [, inPath] = useRoute('/g/:guild/*?');
  const inQuery = useQueryParam('guild');
  // The router leaves reserved characters encoded, and an id may hold `:` or `@`.
  const named = inPath?.guild.replace(/%(3A|40)/gi, decodeURIComponent) ?? inQuery;
  const id = named ?? (guilds.find((guild) => guild.id === lastVisited('guild')) ?? guilds[0])?.id;
  useEffect(() => void (id && noteVisit('guild', id)), [id]);
  return id;
}
