import { useEffect } from 'react';
import type { Viewer } from './session';
import { useQueryParam } from './use-query-param';

const LAST_GUILD = 'guildhall.guild';

/** The guild that the address names, else the one last used in this tab or else in this browser, else the first. */
export function useGuildId({ guilds }: Viewer): string | undefined {
  const last = sessionStorage.getItem(LAST_GUILD) ?? localStorage.getItem(LAST_GUILD);
  const id = useQueryParam('guild') ?? (guilds.find((guild) => guild.id === last) ?? guilds[0])?.id;
  useEffect(() => {
    if (id) for (const storage of [sessionStorage, localStorage]) storage.setItem(LAST_GUILD, id);
  }, [id]);
  return id;
}
