import { type FormValues, SelectField } from '../ui/form';
import type { Scope } from './operations';

export const scopeIn = ({ optional }: FormValues) => (optional('occurrences') ?? 'ALL') as Scope;

export const ScopeField = ({ label, hint }: { label: string; hint?: string }) => (
  <SelectField label={label} hint={hint} name="occurrences" defaultValue="THIS">
    <option value="THIS">This event</option>
    <option value="FOLLOWING">This and the following events</option>
    <option value="ALL">All events of the series</option>
  </SelectField>
);
