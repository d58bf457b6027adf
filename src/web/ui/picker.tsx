import { OptionList, type OptionListProps } from './option-list';
import { Popover, type PopoverProps } from './popover';

export type { Option } from './option-list';

/** A button that opens a searchable list to tick any number of. */
export const Picker = ({
  options,
  chosen,
  onToggle,
  onCreate,
  ...popover
}: OptionListProps & Omit<PopoverProps, 'children' | 'onToggle'>) => (
  <Popover {...popover}>{() => <OptionList many {...{ options, chosen, onToggle, onCreate }} />}</Popover>
);

export const toggled = (ids: readonly string[], id: string, isChosen: boolean) => [
  ...ids.filter((other) => other !== id),
  ...(isChosen ? [id] : []),
];
