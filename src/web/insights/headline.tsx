import { durationText, type Figures, numberText, sum } from './figures';

export function Headline({ days, cycleTime, leadTime }: Figures) {
  const { todo = 0, inProgress = 0 } = days.at(-1) ?? {};
  const total = (count: 'created' | 'completed') => numberText(sum(days.map((day) => day[count])));
  const tiles = [
    ['Open now', numberText(todo + inProgress), `${numberText(inProgress)} in progress`],
    ['Completed', total('completed'), `${total('created')} created`],
    ['Median cycle time', durationText(cycleTime.medianHours), 'started to done'],
    ['Median lead time', durationText(leadTime.medianHours), 'created to done'],
  ];
  return (
    <dl className="headline">
      {tiles.map(([name, figure, note]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <strong>{figure}</strong> <small>{note}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}
