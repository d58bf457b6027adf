import { Field } from '../ui/form';

export const CurrentPassword = ({ required }: { required?: boolean }) => (
  <Field
    label="Current password"
    name="currentPassword"
    type="password"
    autoComplete="current-password"
    required={required}
  />
);
