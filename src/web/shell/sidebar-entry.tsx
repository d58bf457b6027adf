import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';

interface EntryProps {
  href: string;
  name: string;
  icon: LucideIcon;
  isCurrent: boolean;
  children?: ReactNode;
}

const bringIntoView = (entry: HTMLElement | null) => void entry?.scrollIntoView({ block: 'nearest' });

export const Entry = ({ href, name, icon: Icon, isCurrent, children }: EntryProps) => (
  <Link
    ref={isCurrent ? bringIntoView : undefined}
    className="button quiet"
    href={href}
    title={name}
    aria-current={isCurrent ? 'page' : undefined}
  >
    <Icon aria-hidden />
    <span className="clip grow">{name}</span>
    {children}
  </Link>
);
