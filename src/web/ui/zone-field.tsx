import type { ComponentProps } from 'react';
import { SelectField } from './form';

export function ZoneField(select: ComponentProps<'select'>) {
  // The browser's list leaves out UTC and the aliases.
  const zones = new Set([
    ...Intl.supportedValuesOf('timeZone'),
    'UTC',
    String(select.value ?? select.defaultValue),
  ]);
  return (
    <SelectField label="Time zone" {...select}>
      {[...zones].sort().map((zone) => (
        <option key={zone} value={zone}>
          {zone.replaceAll('_', ' ')}
        </option>
      ))}
    </SelectField>
  );
}
