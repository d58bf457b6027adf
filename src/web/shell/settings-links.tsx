import { ArrowDownUp, ChevronLeft } from 'lucide-react';
import { Link } from 'wouter';
import type { Guild } from '../../client';
import { importHref, sectionHref } from './addresses';
import { SECTION_GROUPS, sectionsFor } from './sections';
import type { Viewer } from './session';
import { Entry } from './sidebar-entry';

interface SettingsLinksProps {
  viewer: Viewer;
  guild?: Guild;
  current?: string;
  /** The page that the person came from. */
  backHref?: string;
}

/** What the sidebar holds while the settings are open. */
export function SettingsLinks({ viewer, guild, current, backHref }: SettingsLinksProps) {
  const sections = sectionsFor(viewer, guild);
  const groups = Object.entries(SECTION_GROUPS).filter(([key]) =>
    sections.some(({ group }) => group === key),
  );
  return (
    <>
      {backHref && (
        <Link className="button quiet back" href={backHref}>
          <ChevronLeft aria-hidden />
          Back to the workspace
        </Link>
      )}
      <div className="sidebar-links">
        {groups.map(([key, heading]) => (
          <section key={key} aria-label={`${heading} settings`}>
            <header className="row">
              <small>{heading}</small>
            </header>
            {sections
              .filter(({ group }) => group === key)
              .map(({ path, name, icon }) => (
                <Entry
                  key={path}
                  {...{ name, icon }}
                  href={sectionHref(guild?.id, path)}
                  isCurrent={`settings/${path}` === current}
                />
              ))}
            {key === 'workspace' && guild && (
              <Entry
                href={importHref(guild.id)}
                name="Import and export"
                icon={ArrowDownUp}
                isCurrent={current === 'import'}
              />
            )}
          </section>
        ))}
      </div>
    </>
  );
}
