import { DateTime } from 'luxon';
import type { Guild } from '../../client';
import { graphql, type ResultOf } from '../../client/graphql';
import { WEEKDAYS } from '../ui/weekdays';

export const FIGURES = graphql(`
  query InsightFigures(
    $guildId: ID!
    $from: DateOrDateTime!
    $to: DateOrDateTime!
    $projectIds: [ID!]
    $milestoneId: ID
  ) {
    guild(id: $guildId) {
      insights(from: $from, to: $to, projectIds: $projectIds, milestoneId: $milestoneId) {
        days {
          date
          todo
          inProgress
          done
          created
          completed
          openEffort
        }
        cycleTime {
          ...Durations
        }
        leadTime {
          ...Durations
        }
      }
    }
  }

  fragment Durations on Durations {
    count
    medianHours
    p85Hours
    bands {
      upToHours
      count
    }
  }
`);

export type Figures = NonNullable<NonNullable<ResultOf<typeof FIGURES>['guild']>['insights']>;
export type Day = Figures['days'][number];

/** The changes that can move a figure. */
export const MOVES_FIGURES = /^(task|project|milestone|import|member|role|coworker)\./;

/** A day of the workspace's calendar. Its zone is UTC, so that days are equally long. */
export const dayOf = (date: string) => DateTime.fromISO(date, { zone: 'utc', locale: 'en' });

export const isoOf = (day: DateTime) => day.toFormat('yyyy-MM-dd');

export const todayIn = ({ timezone }: Guild) => dayOf(isoOf(DateTime.now().setZone(timezone)));

export const shortDay = (date: string) => dayOf(date).toFormat('d LLL');

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const numberText = (value: number) => value.toLocaleString('en', { maximumFractionDigits: 1 });

export function durationText(hours: number | null): string {
  if (hours === null) return '–';
  const [amount, unit] =
    hours < 1 ? [Math.round(hours * 60), 'minute'] : hours < 24 ? [hours, 'hour'] : [hours / 24, 'day'];
  return `${numberText(amount)} ${unit}${numberText(amount) === '1' ? '' : 's'}`;
}

/** The days in runs that begin with the workspace's week. The first and the last may be short. */
export function inWeeks(days: Day[], { weekStartDay }: Guild): Day[][] {
  const weeks: Day[][] = [];
  for (const day of days) {
    if (weeks.length === 0 || WEEKDAYS[dayOf(day.date).weekday - 1] === weekStartDay) weeks.push([]);
    weeks.at(-1)?.push(day);
  }
  return weeks;
}
