import type { ComponentProps } from 'react';
import { Section } from '../account/section';
import { actorOptions, STATUS_OPTIONS } from '../board/marks';
import { useRecords } from '../live/workspace';
import { Choice } from '../ui/choice';
import {
  AFRESH,
  type Choices,
  type Choose,
  DATE_ORDERS,
  DECIMAL_MARKS,
  ENCODINGS,
  type Mapping,
  ROLES,
  SEPARATORS,
  withRole,
} from './choices';
import type { Preview } from './use-dry-run';

interface FieldsProps {
  preview: Preview;
  /** What the server has guessed. */
  guessed: Mapping;
  choices: Choices;
  choose: Choose;
}

export const LabelledChoice = (choice: ComponentProps<typeof Choice<string>>) => (
  <div className="field">
    <span aria-hidden>{choice.label}</span>
    <Choice {...choice} />
  </div>
);

const HEADER_ROWS = Array.from({ length: 31 }, (_, row) => ({
  id: String(row),
  name: row ? `Row ${row}` : 'No header',
}));

/** How a table is read. Each field shows only where it makes a difference. */
export function TableFields({ preview: { table }, guessed, choices, choose }: FieldsProps) {
  if (!table) return null;
  const { sheet, header_row, separator, date_order, decimal_mark } = { ...guessed, ...choices };
  return (
    <div className="field-pair">
      {table.sheets.length > 1 && (
        <LabelledChoice
          label="Sheet"
          options={table.sheets.map((name) => ({ id: name, name }))}
          value={sheet}
          onChoose={(id) => choose({ ...AFRESH, header_row: undefined, sheet: id })}
        />
      )}
      <LabelledChoice
        label="Header row"
        options={HEADER_ROWS}
        value={String(header_row ?? guessed.header_row)}
        placeholder={`Row ${header_row}`}
        onChoose={(id) => choose({ ...AFRESH, header_row: Number(id) })}
      />
      {separator && (
        <LabelledChoice
          label="Separator"
          options={SEPARATORS}
          value={separator[0]}
          onChoose={(id) => choose({ ...AFRESH, separator: id })}
        />
      )}
      {choices.encoding && (
        <LabelledChoice
          label="Encoding"
          options={ENCODINGS}
          value={choices.encoding}
          onChoose={(encoding) => choose({ ...AFRESH, encoding })}
        />
      )}
      {date_order && (
        <LabelledChoice
          label="Date order"
          options={DATE_ORDERS}
          value={date_order}
          onChoose={(id) => choose({ date_order: id })}
        />
      )}
      {choices.decimal_mark && (
        <LabelledChoice
          label="Decimal mark"
          options={DECIMAL_MARKS}
          value={decimal_mark}
          onChoose={(id) => choose({ decimal_mark: id })}
        />
      )}
    </div>
  );
}

export function ColumnFields({ preview: { table }, guessed, choices, choose }: FieldsProps) {
  if (!table) return null;
  const roles = new Map(Object.entries({ ...guessed.columns, ...choices.columns }));
  return (
    <Section title="The file’s columns" lead="Choose what each one is read as.">
      <div className="table-frame" role="group" aria-label="The first rows" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {table.columnNames.map((name) => (
                <th key={name}>
                  <div className="clip" dir="auto" title={name}>
                    {name}
                  </div>
                  <Choice
                    label={`Read ${name} as`}
                    options={ROLES}
                    value={roles.get(name)}
                    placeholder="As the format says"
                    onChoose={(role) => choose(withRole(choices, name, roles.get(name), role))}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.slice(0, 5).map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column} className="clip" dir="auto">
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

export function StatusFields({ preview: { columns }, choices: { statuses }, choose }: FieldsProps) {
  if (columns.length === 0) return null;
  const chosen = new Map(Object.entries(statuses ?? {}));
  return (
    <Section title="The board’s columns" lead="Each has a status, which its tasks take.">
      <ul className="list">
        {columns.map(({ name, status }) => (
          <li key={name}>
            <strong className="grow" dir="auto">
              {name}
            </strong>
            <Choice
              label={`Status of ${name}`}
              options={STATUS_OPTIONS}
              value={chosen.get(name) ?? status}
              onChoose={(id) => choose({ statuses: { ...statuses, [name]: id } })}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

const NOBODY = { id: ' nobody', name: 'Nobody' };

export function PeopleFields({ preview: { people }, choices, choose }: FieldsProps) {
  const options = [NOBODY, ...actorOptions(useRecords('members'))];
  if (people.length === 0) return null;
  const chosen = new Map(Object.entries(choices.people ?? {}));
  return (
    <Section title="People" lead="Choose who gets each person’s tasks. Nobody is notified.">
      <ul className="list">
        {people.map(({ name, email, memberId }, index) => (
          <li key={index}>
            <div className="grow">
              <strong dir="auto">{name}</strong>
              {email !== name && <small>{email}</small>}
            </div>
            <Choice
              label={`Member for ${name}`}
              options={options}
              value={(chosen.has(name) ? chosen.get(name) : memberId) ?? NOBODY.id}
              onChoose={(id) =>
                choose({ people: { ...choices.people, [name]: id === NOBODY.id ? null : id } })
              }
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}
