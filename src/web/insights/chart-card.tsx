import { Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/button';
import { DataTable } from '../ui/data-table';
import { toggled } from '../ui/picker';
import { Chart, type ChartData, Swatch } from './chart';
import { numberText } from './figures';
import { useChoices } from './use-choices';

interface CardProps {
  /** Its name in the address. */
  id: string;
  title: string;
  /** The choices that are this card's own. */
  controls?: ReactNode;
  children: (asTable: boolean) => ReactNode;
}

export function ChartCard({ id, title, controls, children }: CardProps) {
  const [{ tables }, choose] = useChoices();
  const open = tables?.split(',') ?? [];
  const asTable = open.includes(id);
  return (
    <section className={`chart-card ${id}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <div className="row">{controls}</div>
        <IconButton
          icon={Table2}
          label="Show as a table"
          aria-pressed={asTable}
          onClick={() => choose({ tables: toggled(open, id, !asTable).join(',') })}
        />
      </header>
      {children(asTable)}
    </section>
  );
}

interface PlotProps<Key extends string> extends ChartData<Key> {
  asTable: boolean;
  /** What it comes to, in a sentence. */
  summary: string;
  /** What a point is, as the heading of the table's first column. */
  pointsAre: string;
  /** The table has them all. */
  mostDrawn?: number;
}

/** The same points as a chart or as a table, so that the two cannot disagree. */
export function Plot<Key extends string>({
  asTable,
  summary,
  pointsAre,
  mostDrawn,
  ...chart
}: PlotProps<Key>) {
  const { series, points } = chart;
  return (
    <>
      <p className="muted">{summary}</p>
      {asTable ? (
        <DataTable
          className="figures"
          label={summary}
          headings={[pointsAre, ...series.map(({ name }) => name)]}
        >
          {points.map((point, place) => (
            <tr key={place}>
              <th scope="row">{point.name}</th>
              {series.map(({ key }) => {
                const value = point[key];
                return <td key={key}>{value === null ? '–' : numberText(value)}</td>;
              })}
            </tr>
          ))}
        </DataTable>
      ) : (
        <>
          <Chart label={summary} {...chart} points={points.slice(0, mostDrawn)} />
          <ul className="legend">
            {series.map(
              ({ key, name, drawn }) =>
                drawn && (
                  <li key={key}>
                    <Swatch drawn={drawn} />
                    {name}
                  </li>
                ),
            )}
            {mostDrawn && points.length > mostDrawn && <li>The table has all {points.length}</li>}
          </ul>
        </>
      )}
    </>
  );
}
