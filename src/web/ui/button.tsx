import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

export interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Unlike `disabled`, it keeps the focus. */
  busy?: boolean;
  /** Each of several quick clicks counts, as for "Next month". Otherwise a double click is one click. */
  repeats?: boolean;
}

export const Button = ({
  look = 'plain',
  icon: Icon,
  busy,
  repeats,
  className = '',
  children,
  ...rest
}: ButtonProps) => (
  <button
    type="button"
    className={`button ${look} ${className}`}
    aria-busy={busy}
    data-repeats={repeats || undefined}
    {...rest}
  >
    {Icon && <Icon aria-hidden />}
    {children}
  </button>
);

export const IconButton = ({ label, className = '', ...rest }: ButtonProps & { label: string }) => (
  <Button look="quiet" className={`icon-only ${className}`} aria-label={label} title={label} {...rest} />
);
