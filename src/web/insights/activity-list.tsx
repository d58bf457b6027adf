import { History } from 'lucide-react';
import { DateTime } from 'luxon';
import { Fragment, useState } from 'react';
import { Link } from 'wouter';
import { graphql, type VariablesOf } from '../../client/graphql';
import { useRead } from '../api/use-read';
import type { Naming } from '../board/panel/history-words';
import { Avatar } from '../ui/avatar';
import { Button } from '../ui/button';
import { Empty, Loaded } from '../ui/states';
import { autosaveKeyOf, ENTRY, type Entry, sentenceOf } from './activity-words';

const ACTIVITY = graphql(
  `
    query Activity($guildId: ID!, $filter: ChangeFilter, $before: String) {
      guild(id: $guildId) {
        changes(last: 50, before: $before, filter: $filter) {
          nodes {
            ...ActivityEntry
          }
          pageInfo {
            hasPreviousPage
            startCursor
          }
        }
      }
    }
  `,
  [ENTRY],
);

function Line({ entry, naming }: { entry: Entry; naming: Naming }) {
  const { before, subject, href, after } = sentenceOf(entry, naming);
  // An operator who was never a member has no name here.
  const actor = entry.actorName ?? (entry.actorId ? 'Someone' : 'Guildhall');
  const project = entry.entityType !== 'project' && naming.workspace.projects.get(entry.projectId ?? '');
  return (
    <li>
      <span aria-hidden className="mark">
        <Avatar name={actor} />
      </span>
      <p className="grow">
        <strong>{actor}</strong> {before} <bdi>{href ? <Link href={href}>{subject}</Link> : subject}</bdi>
        {after}
        {entry.appName && (
          <small>
            {' '}
            via <bdi>{entry.appName}</bdi>
          </small>
        )}
      </p>
      {project && <small className="clip wide-only">{project.name}</small>}
      <small>
        <time dateTime={entry.at} title={naming.dates.full(entry.at)}>
          {DateTime.fromISO(entry.at, { zone: naming.dates.zone, locale: 'en' }).toFormat('HH:mm')}
        </time>
      </small>
    </li>
  );
}

function dayName(at: string, { dates }: Naming): string {
  const day = DateTime.fromISO(at, { zone: dates.zone, locale: 'en' });
  const today = DateTime.now().setZone(dates.zone);
  if (day.hasSame(today, 'day')) return 'Today';
  return day.hasSame(today.minus({ days: 1 }), 'day')
    ? 'Yesterday'
    : `${day.toFormat('cccc')} ${dates.day(at)}`;
}

/** A page that folds to fewer lines than this is followed by the next unasked, a few times over. */
const FEW_LINES = 10;
const MOST_PAGES_UNASKED = 4;

/** Of a person's autosaves of one document on one day, only the newest is a line. It adds those to `told`. */
function linesOf(newestFirst: Entry[], told: Set<string>, naming: Naming) {
  return newestFirst.flatMap((entry) => {
    const [day, key] = [dayName(entry.at, naming), autosaveKeyOf(entry)];
    if (key && told.has(`${day} ${key}`)) return [];
    if (key) told.add(`${day} ${key}`);
    return { entry, day };
  });
}

interface ActivityListProps {
  filter: VariablesOf<typeof ACTIVITY>['filter'];
  naming: Naming;
  revision: number;
  before?: string | null;
  /** The day that the page above ends in, which has its heading already. */
  openDay?: string;
  /** The autosaves that the pages above have a line for. */
  toldAbove?: ReadonlySet<string>;
  pagesUnasked?: number;
}

/** One page, newest first, followed on request by the page before it. */
export function ActivityList({ before, openDay, toldAbove, pagesUnasked = 0, ...list }: ActivityListProps) {
  const { filter, naming, revision } = list;
  const reading = useRead(ACTIVITY, { guildId: naming.workspace.guild.id, filter, before }, revision);
  const [showsOlder, setShowsOlder] = useState(false);

  return (
    <Loaded of={reading}>
      {({ guild }) => {
        const { nodes = [], pageInfo } = guild?.changes ?? {};
        if (nodes.length === 0 && !before)
          return (
            <Empty icon={History} title="Nothing has happened here">
              <p>Activity goes back 90 days.</p>
            </Empty>
          );
        const told = new Set(toldAbove);
        const entries = linesOf(nodes.toReversed(), told, naming);
        const readsOn = entries.length < FEW_LINES && pagesUnasked < MOST_PAGES_UNASKED;
        const days = [...new Set(entries.map(({ day }) => day))];
        return (
          <>
            {days.map((name) => (
              <Fragment key={name}>
                {name !== openDay && <h2>{name}</h2>}
                <ol>
                  {entries.map(
                    ({ entry, day }) => day === name && <Line key={entry.cursor} {...{ entry, naming }} />,
                  )}
                </ol>
              </Fragment>
            ))}
            {pageInfo?.hasPreviousPage &&
              (showsOlder || readsOn ? (
                <ActivityList
                  {...list}
                  before={pageInfo.startCursor}
                  openDay={days.at(-1) ?? openDay}
                  toldAbove={told}
                  pagesUnasked={showsOlder ? 0 : pagesUnasked + 1}
                />
              ) : (
                <Button onClick={() => setShowsOlder(true)}>Show older</Button>
              ))}
          </>
        );
      }}
    </Loaded>
  );
}
