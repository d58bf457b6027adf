import { ArrowUpDown } from 'lucide-react';
import { GROUPINGS, type ListingProps, ORDERS } from '../../board/listing';
import { SelectField } from '../../ui/form';
import { Popover } from '../../ui/popover';

const DIRECTIONS = { ASC: 'Rising', DESC: 'Falling' };

/** How a list is grouped and ordered. */
export function Display({ listing, change }: ListingProps) {
  const select = (key: 'group' | 'order' | 'direction', label: string, names: Record<string, string>) => (
    <SelectField
      label={label}
      value={listing[key]}
      onChange={({ target }) => change({ [key]: target.value })}
    >
      {Object.entries(names).map(([id, name]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </SelectField>
  );
  return (
    <Popover className="icon-only" icon={ArrowUpDown} aria-label="Display" title="Group and order">
      {() => (
        <div className="stack display-options">
          {select('group', 'Group by', GROUPINGS)}
          {select('order', 'Order by', ORDERS)}
          {select('direction', 'Direction', DIRECTIONS)}
        </div>
      )}
    </Popover>
  );
}
