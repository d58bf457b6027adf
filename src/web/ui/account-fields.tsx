import type { ComponentProps } from 'react';
import { Field } from './form';

type Props = Partial<ComponentProps<typeof Field>>;

/** Not `type="email"`, which refuses some addresses and rewrites others. */
export const EmailField = (props: Props) => (
  <Field
    label="Email"
    name="email"
    inputMode="email"
    autoComplete="email"
    autoCapitalize="none"
    required
    {...props}
  />
);

export const NewPasswordField = (props: Props) => (
  <Field
    label="New password"
    name="password"
    type="password"
    autoComplete="new-password"
    required
    minLength={8}
    hint="At least 8 characters."
    {...props}
  />
);
