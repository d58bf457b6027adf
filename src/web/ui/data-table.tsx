import './data-table.css';
import type { ReactNode } from 'react';

interface DataTableProps {
  label: string;
  headings: string[];
  className?: string;
  /** Its rows. */
  children: ReactNode;
}

/** A table that scrolls in its own frame, also by keyboard. */
export const DataTable = ({ label, headings, className = '', children }: DataTableProps) => (
  <div className={`data-table ${className}`} role="group" aria-label={label} tabIndex={0}>
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  </div>
);
