import { useState } from 'react';
import { useLocation, useSearch } from 'wouter';
import { guildHref } from './addresses';

const SETTINGS = /^\/(account|g\/[^/]+\/(settings|import))(\/|$)/;

/** Whether the settings are open, and the page to return to from them. */
export function useSettingsVisit(guildId: string | undefined) {
  const [[path], search] = [useLocation(), useSearch()];
  const isInSettings = SETTINGS.test(path);
  const here = search ? `${path}?${search}` : path;
  const [backHref, setBackHref] = useState(guildId && guildHref(guildId));
  if (guildId && !isInSettings && backHref !== here) setBackHref(here);
  return { isInSettings, backHref };
}
