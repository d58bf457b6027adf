import type { ComponentProps } from 'react';
import { TIMEZONES } from '../../zones/zone-list';
import { SelectField } from './form';

interface ZoneFieldProps extends Partial<ComponentProps<typeof SelectField>> {
  /** Offers to choose no zone, under this name. */
  none?: string;
}

export function ZoneField({ none, ...select }: ZoneFieldProps) {
  // The chosen zone may be an alias, which no list has.
  const zones = new Set([...TIMEZONES, String(select.value ?? select.defaultValue)]);
  zones.delete('');
  return (
    <SelectField label="Time zone" {...select}>
      {none && <option value="">{none}</option>}
      {[...zones].sort().map((zone) => (
        <option key={zone} value={zone}>
          {zone.replaceAll('_', ' ')}
        </option>
      ))}
    </SelectField>
  );
}
