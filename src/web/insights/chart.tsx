import {
  Area,
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  Tooltip,
  type TooltipContentProps,
  XAxis,
  YAxis,
} from 'recharts';
import { numberText } from './figures';

export interface Series<Key extends string> {
  key: Key;
  name: string;
  /** With none, only the table and the tooltip have it. */
  drawn?: { as: 'area' | 'bar' | 'line' | 'dashes'; colour: 'accent' | 'todo' | 'started' | 'done' };
}

/** One point of a chart, and one row of its table. `tick` is its name where there is little room. */
export type Point<Key extends string> = Record<Key, number | null> & { name: string; tick: string };

export interface ChartData<Key extends string> {
  series: Series<Key>[];
  points: Point<Key>[];
  isStacked?: boolean;
  /** The points are listed downwards, and the bars run across. */
  isSideways?: boolean;
}

export const Swatch = ({ drawn }: Pick<Series<string>, 'drawn'>) => (
  <span
    className="swatch"
    data-as={drawn?.as}
    style={{ color: drawn ? `var(--chart-${drawn.colour})` : 'transparent' }}
  />
);

function Reading<Key extends string>({ series, point }: { series: Series<Key>[]; point?: Point<Key> }) {
  if (!point) return null;
  return (
    <div className="chart-tip" role="status">
      <strong>{point.name}</strong>
      {series.map(({ key, name, drawn }) => {
        const value = point[key];
        return (
          value !== null && (
            <div key={key} className="row">
              <Swatch drawn={drawn} />
              <span className="grow muted">{name}</span>
              {numberText(value)}
            </div>
          )
        );
      })}
    </div>
  );
}

function markOf<Key extends string>({ key, drawn }: Series<Key>, { points, isStacked }: ChartData<Key>) {
  if (!drawn) return null;
  const colour = `var(--chart-${drawn.colour})`;
  const mark = { dataKey: String(key), isAnimationActive: false };
  // One point makes no line.
  const dot = points.filter((point) => point[key] !== null).length === 1;
  const stackId = isStacked ? 'all' : undefined;
  if (drawn.as === 'bar')
    return (
      <Bar
        key={key}
        {...mark}
        stackId={stackId}
        fill={colour}
        maxBarSize={22}
        radius={isStacked ? 0 : [3, 3, 0, 0]}
      />
    );
  if (drawn.as === 'area')
    return (
      <Area
        key={key}
        {...mark}
        stackId={stackId}
        stroke={colour}
        strokeWidth={2}
        fill={colour}
        fillOpacity={0.18}
        dot={dot}
      />
    );
  const dashes = drawn.as === 'dashes' ? '4 4' : undefined;
  return <Line key={key} {...mark} stroke={colour} strokeWidth={1.5} strokeDasharray={dashes} dot={dot} />;
}

const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--muted)', fontSize: 11 } };

export function Chart<Key extends string>({ label, ...chart }: ChartData<Key> & { label: string }) {
  const { series, points, isSideways } = chart;
  // Two points may have one name, so the axis goes by their places.
  const data = points.map((point, place) => ({ ...point, place }));
  const names = {
    ...AXIS,
    type: 'category',
    dataKey: 'place',
    tickFormatter: (place: number) => points[place]?.tick ?? '',
  } as const;
  const amounts = {
    ...AXIS,
    type: 'number',
    allowDecimals: false,
    tickFormatter: numberText,
  } as const;
  const reading = ({ label: place }: TooltipContentProps) => (
    <Reading series={series} point={points[Number(place)]} />
  );

  return (
    <ComposedChart
      responsive
      className="chart"
      aria-label={label}
      data={data}
      layout={isSideways ? 'vertical' : 'horizontal'}
      margin={{ top: 8, right: 16, bottom: 0, left: 0 }}
      barGap={1}
      barCategoryGap="18%"
    >
      <CartesianGrid stroke="var(--line)" horizontal={!isSideways} vertical={!!isSideways} />
      {isSideways ? <XAxis {...amounts} /> : <XAxis {...names} minTickGap={points.length > 8 ? 28 : 2} />}
      {isSideways ? <YAxis {...names} width="auto" interval={0} /> : <YAxis {...amounts} width="auto" />}
      <Tooltip content={reading} cursor={{ stroke: 'var(--line-strong)' }} isAnimationActive={false} />
      {series.map((each) => markOf(each, chart))}
    </ComposedChart>
  );
}
