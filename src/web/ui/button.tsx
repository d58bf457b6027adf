import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

export interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Unlike `disabled`, it keeps the focus. */
  busy?: boolean;
}

export const Button = ({
  look = 'plain',
  icon: Icon,
  busy,
  className = '',
  children,
  ...rest
}: ButtonProps) => (
  <button type="button" className={`button ${look} ${className}`} aria-busy={busy} {...rest}>
    {Icon && <Icon aria-hidden />}
    {children}
  </button>
);

export const IconButton = ({ label, className = '', ...rest }: ButtonProps & { label: string }) => (
  <Button look="quiet" className={`icon-only ${className}`} aria-label={label} title={label} {...rest} />
);
