import { Timer } from 'lucide-react';
import { Empty } from '../ui/states';
import { ChartCard, Plot } from './chart-card';
import { durationText, type Figures } from './figures';

const brief = (hours: number) =>
  hours < 24 ? `${hours}h` : hours < 168 ? `${hours / 24}d` : `${hours / 168}w`;

export function CycleTime({ cycleTime, leadTime }: Pick<Figures, 'cycleTime' | 'leadTime'>) {
  const points = cycleTime.bands.map(({ upToHours, count }, index) => {
    const over = cycleTime.bands[index - 1]?.upToHours ?? 0;
    return {
      name: upToHours ? `Up to ${durationText(upToHours)}` : `Over ${durationText(over)}`,
      tick: upToHours ? `≤${brief(upToHours)}` : `>${brief(over)}`,
      cycle: count,
      lead: leadTime.bands[index]?.count ?? 0,
    };
  });
  const summary =
    cycleTime.count > 0
      ? `85% were done within ${durationText(cycleTime.p85Hours)} of being started.`
      : 'None was in progress before it was done.';

  return (
    <ChartCard id="cycle" title="Cycle time">
      {(asTable) =>
        leadTime.count > 0 ? (
          <Plot
            {...{ asTable, summary, points }}
            pointsAre="Tasks that took"
            series={[
              { key: 'cycle', name: 'From started', drawn: { as: 'bar', colour: 'accent' } },
              { key: 'lead', name: 'From created', drawn: { as: 'bar', colour: 'todo' } },
            ]}
          />
        ) : (
          <Empty icon={Timer} title="Nothing was completed in this period" />
        )
      }
    </ChartCard>
  );
}
