import { Flag } from 'lucide-react';
import { DateTime } from 'luxon';
import type { Guild, Milestone } from '../../client';
import { useRead } from '../api/use-read';
import { Choice } from '../ui/choice';
import { datesOf } from '../ui/dates';
import { Empty, Loaded } from '../ui/states';
import { burndownOf } from './burndown-points';
import type { Series } from './chart';
import { ChartCard, Plot } from './chart-card';
import { dayOf, FIGURES, isoOf, numberText, shortDay, todayIn } from './figures';
import { useChoices } from './use-choices';

const UNITS = [
  { id: '', name: 'Tasks' },
  { id: 'effort', name: 'Effort' },
];

const LEFT: Series<'left'> = { key: 'left', name: 'Left', drawn: { as: 'area', colour: 'accent' } };
const SCOPE: Series<'scope'> = { key: 'scope', name: 'All tasks', drawn: { as: 'line', colour: 'todo' } };
const PACE: Series<'pace'> = { key: 'pace', name: 'Even pace', drawn: { as: 'dashes', colour: 'todo' } };

const dueDayOf = ({ dueDate }: Milestone, { timezone }: Guild) =>
  isoOf(DateTime.fromISO(dueDate, { zone: timezone }));

interface BurnProps {
  guild: Guild;
  milestone: Milestone;
  revision: number;
  byEffort: boolean;
  asTable: boolean;
}

function Burn({ guild, milestone, revision, byEffort, asTable }: BurnProps) {
  const [today, due] = [todayIn(guild), dayOf(dueDayOf(milestone, guild))];
  // The API gives two years at most.
  const from = DateTime.min(today, due).minus({ days: 365 });
  const to = DateTime.min(DateTime.max(today, due), from.plus({ days: 730 }));
  const range = { from: isoOf(from), to: isoOf(to) };
  const reading = useRead(FIGURES, { guildId: guild.id, milestoneId: milestone.id, ...range }, revision);
  const dates = datesOf(guild);

  return (
    <Loaded of={reading}>
      {(data) => {
        const days = burndownOf(
          data.guild?.insights?.days ?? [],
          { today: isoOf(today), due: isoOf(due) },
          byEffort,
        );
        const now = days.findLast(({ left }) => left !== null);
        if (!now)
          return (
            <Empty icon={Flag} title="This milestone has no tasks yet">
              <p>Choose it in a task’s panel.</p>
            </Empty>
          );
        const left = numberText(now.left ?? 0);
        const amount = byEffort
          ? `Effort left: ${left}`
          : `Tasks left: ${left} of ${numberText(now.scope ?? 0)}`;
        return (
          <Plot
            asTable={asTable}
            summary={`${amount}. ${due < today ? 'It was due' : 'Due'} ${dates.day(isoOf(due))}.`}
            pointsAre="Day"
            series={byEffort ? [LEFT, PACE] : [LEFT, SCOPE, PACE]}
            points={days.map(({ date, ...figures }) => ({
              name: dates.day(date),
              tick: shortDay(date),
              ...figures,
            }))}
          />
        );
      }}
    </Loaded>
  );
}

export function Burndown({
  milestones,
  ...burn
}: Pick<BurnProps, 'guild' | 'revision'> & { milestones: Milestone[] }) {
  const [choices, choose] = useChoices();
  const today = isoOf(todayIn(burn.guild));
  const byDueDate = milestones.toSorted((a, b) => a.dueDate.localeCompare(b.dueDate));
  const next = byDueDate.find((each) => dueDayOf(each, burn.guild) >= today) ?? byDueDate.at(-1);
  const milestone = byDueDate.find(({ id }) => id === choices.milestone) ?? next;
  const byEffort = choices.unit === 'effort';

  const controls = milestone && (
    <>
      <Choice
        label="Milestone"
        options={byDueDate}
        value={milestone.id}
        onChoose={(id) => choose({ milestone: id })}
      />
      <Choice
        label="Count"
        options={UNITS}
        value={byEffort ? 'effort' : ''}
        onChoose={(unit) => choose({ unit })}
      />
    </>
  );
  return (
    <ChartCard id="burndown" title="Burndown" controls={controls}>
      {(asTable) =>
        milestone ? (
          <Burn key={milestone.id} {...{ milestone, byEffort, asTable }} {...burn} />
        ) : (
          <Empty icon={Flag} title="There is no milestone here">
            <p>A burndown follows a milestone’s tasks to the day that it is due.</p>
          </Empty>
        )
      }
    </ChartCard>
  );
}
