import { Check, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu as AriaMenu, MenuItem, RouterProvider } from 'react-aria-components';
import { navigate } from 'wouter/use-browser-location';
import { BASE_PATH } from '../shell/base-path';
import { Popover, type PopoverProps } from './popover';

export interface MenuEntry {
  name: string;
  icon?: LucideIcon;
  /** Shown after the name, such as a shortcut. */
  mark?: ReactNode;
  /** A page, as the router names it. What the router does not serve, such as `/docs`, needs `newTab`. */
  href?: string;
  newTab?: boolean;
  onAction?: () => void;
  isCurrent?: boolean;
  disabled?: boolean;
  danger?: boolean;
}

interface MenuProps extends Omit<PopoverProps, 'children'> {
  heading?: string;
  /** Those that are `false` are left out. */
  items: (MenuEntry | false)[];
}

const Entry = ({
  name,
  icon: Icon,
  mark,
  href,
  newTab,
  onAction,
  isCurrent,
  disabled,
  danger,
}: MenuEntry) => (
  <MenuItem
    className={danger ? 'option danger' : 'option'}
    textValue={name}
    isDisabled={disabled}
    onAction={onAction}
    {...(href && { href: BASE_PATH + href, target: newTab ? '_blank' : undefined })}
  >
    {Icon && <Icon aria-hidden />}
    <span className="clip grow">{name}</span>
    {mark}
    {isCurrent && <Check aria-label="current" />}
  </MenuItem>
);

/** A button that opens a list of links and actions. */
export const Menu = ({ heading, items, ...popover }: MenuProps) => (
  <Popover aria-haspopup="menu" {...popover}>
    {(close) => (
      <RouterProvider navigate={(href) => navigate(href)}>
        {heading && <small className="clip">{heading}</small>}
        <AriaMenu
          className="options"
          aria-label={popover['aria-label'] ?? heading}
          autoFocus="first"
          onClose={close}
        >
          {items.map((item, index) => item && <Entry key={index} {...item} />)}
        </AriaMenu>
      </RouterProvider>
    )}
  </Popover>
);
