import type { Guild } from '../../client';
import { datesOf } from '../ui/dates';
import { ChartCard, Plot } from './chart-card';
import { type Day, inWeeks, numberText, shortDay, sum } from './figures';

interface FlowProps {
  guild: Guild;
  days: Day[];
}

/** Over more days than this, a bar is a week. */
const MOST_DAILY_BARS = 14;

export function CumulativeFlow({ guild, days }: FlowProps) {
  const dates = datesOf(guild);
  const { todo = 0, inProgress = 0, done = 0 } = days.at(-1) ?? {};
  return (
    <ChartCard id="flow" title="Cumulative flow">
      {(asTable) => (
        <Plot
          {...{ asTable }}
          summary={`Now ${numberText(todo)} to do, ${numberText(inProgress)} in progress and ${numberText(done)} done.`}
          pointsAre="Day"
          isStacked
          series={[
            { key: 'done', name: 'Done', drawn: { as: 'area', colour: 'done' } },
            { key: 'inProgress', name: 'In progress', drawn: { as: 'area', colour: 'started' } },
            { key: 'todo', name: 'To do', drawn: { as: 'area', colour: 'todo' } },
          ]}
          points={days.map((day) => ({ ...day, name: dates.day(day.date), tick: shortDay(day.date) }))}
        />
      )}
    </ChartCard>
  );
}

export function Throughput({ guild, days }: FlowProps) {
  const dates = datesOf(guild);
  const isDaily = days.length <= MOST_DAILY_BARS;
  const points = (isDaily ? days.map((day) => [day]) : inWeeks(days, guild)).map((run) => {
    const [first = '', last] = [run[0]?.date, run.slice(1).at(-1)?.date];
    return {
      name: last ? `${dates.day(first)} to ${dates.day(last)}` : dates.day(first),
      tick: shortDay(first),
      created: sum(run.map(({ created }) => created)),
      completed: sum(run.map(({ completed }) => completed)),
    };
  });
  const weekly = (7 * sum(points.map(({ completed }) => completed))) / days.length;
  return (
    <ChartCard id="throughput" title="Throughput">
      {(asTable) => (
        <Plot
          {...{ asTable, points }}
          summary={`${numberText(weekly)} completed a week, on average.`}
          pointsAre={isDaily ? 'Day' : 'Week'}
          series={[
            { key: 'created', name: 'Created', drawn: { as: 'bar', colour: 'todo' } },
            { key: 'completed', name: 'Completed', drawn: { as: 'bar', colour: 'done' } },
          ]}
        />
      )}
    </ChartCard>
  );
}
