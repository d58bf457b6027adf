import { Search } from 'lucide-react';
import type { ComponentProps } from 'react';

interface SearchFieldProps extends Pick<ComponentProps<'input'>, 'ref' | 'className'> {
  label: string;
  value: string;
  onText: (text: string) => void;
}

export const SearchField = ({ label, className = '', onText, ...input }: SearchFieldProps) => (
  <label className={`search-field ${className}`}>
    <Search aria-hidden />
    <input
      className="input"
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      onChange={({ target }) => onText(target.value)}
      {...input}
    />
  </label>
);
