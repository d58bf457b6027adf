import { Check, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  Autocomplete,
  Input,
  ListBox,
  ListBoxItem,
  type Selection,
  Text,
  TextField,
} from 'react-aria-components';
import { enterTakesFirst } from './enter-takes-first';
import { fold } from './fold';

export interface Option {
  id: string;
  name: string;
  mark?: ReactNode;
  /** A line under the name. */
  note?: string;
  disabled?: boolean;
}

export interface OptionListProps {
  options: readonly Option[];
  chosen: readonly string[];
  onToggle: (id: string, isChosen: boolean) => void;
  /** Offers to make an option out of what was typed. */
  onCreate?: (name: string) => void;
}

const MOST_SHOWN = 50;
const MOST_WITHOUT_SEARCH = 8;

// An option's id may be any text, the empty one too, so its key in the list has a prefix.
const keyOf = (id: string) => `option ${id}`;
const CREATE = 'create';

/** What `Picker` and `Choice` open. The arrows only move through it. */
export function OptionList({
  options,
  chosen,
  onToggle,
  onCreate,
  many,
}: OptionListProps & { many: boolean }) {
  const [typed, setTyped] = useState('');
  const wanted = fold(typed.trim());
  const found = options.filter(({ name }) => fold(name).includes(wanted));
  const shown = found.slice(0, MOST_SHOWN);
  const isNew = wanted !== '' && !found.some(({ name }) => name.toLowerCase() === typed.trim().toLowerCase());
  const hasSearch = many || options.length > MOST_WITHOUT_SEARCH;

  function select(keys: Selection) {
    if (keys === 'all') return;
    if (keys.has(CREATE)) {
      onCreate?.(typed.trim());
      return setTyped('');
    }
    const flipped = options.filter(({ id }) => keys.has(keyOf(id)) !== chosen.includes(id));
    const option = flipped.find(({ id }) => !chosen.includes(id)) ?? flipped[0];
    if (option) onToggle(option.id, !chosen.includes(option.id));
  }

  const list = (
    <ListBox
      className="options"
      aria-label="Options"
      autoFocus={!hasSearch}
      selectionMode={many ? 'multiple' : 'single'}
      selectedKeys={chosen.map(keyOf)}
      onSelectionChange={select}
      escapeKeyBehavior="none"
      shouldFocusOnHover
      shouldSelectOnPressUp
      renderEmptyState={() => <small>Nothing to choose.</small>}
    >
      {shown.map(({ id, name, mark, note, disabled }) => (
        <ListBoxItem key={id} id={keyOf(id)} className="option" textValue={name} isDisabled={disabled}>
          <span aria-hidden className="mark">
            {mark}
          </span>
          {note ? (
            <span className="grow noted">
              <Text slot="label">{name}</Text>
              <Text slot="description">{note}</Text>
            </span>
          ) : (
            <span className="clip grow">{name}</span>
          )}
          <Check aria-hidden className="tick" />
        </ListBoxItem>
      ))}
      {onCreate && isNew && (
        <ListBoxItem id={CREATE} className="option" textValue={typed}>
          <Plus aria-hidden />
          <span className="clip">Create “{typed.trim()}”</span>
        </ListBoxItem>
      )}
    </ListBox>
  );
  if (!hasSearch) return list;
  return (
    <Autocomplete inputValue={typed} onInputChange={setTyped}>
      <TextField aria-label="Find" autoFocus>
        <Input
          onKeyDownCapture={enterTakesFirst}
          className="popover-search"
          placeholder={onCreate ? 'Find or create…' : 'Find…'}
        />
      </TextField>
      {list}
      {found.length > MOST_SHOWN && <small>Type to find among {found.length}.</small>}
    </Autocomplete>
  );
}
