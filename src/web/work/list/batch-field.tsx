import type { LucideIcon } from 'lucide-react';
import { useState } from 'react';
import { useCommand } from '../../shell/commands';
import { OptionList, type OptionListProps } from '../../ui/option-list';
import { Popover } from '../../ui/popover';

interface FieldProps extends OptionListProps {
  name: string;
  icon: LucideIcon;
  shortcut?: string | false;
  many?: boolean;
}

/** A button of the batch bar, with the values to choose from. */
export function BatchField({ name, icon, shortcut, many = false, onToggle, ...list }: FieldProps) {
  const [isOpen, setOpen] = useState(false);
  useCommand({
    name: `Change the selection’s ${name.toLowerCase()}`,
    icon,
    key: shortcut || undefined,
    run: () => setOpen(true),
  });
  return (
    <Popover
      icon={icon}
      aria-label={name}
      title={name}
      face={<span className="roomy">{name}</span>}
      isOpen={isOpen}
      onOpenChange={setOpen}
    >
      {(close) => (
        <OptionList
          {...list}
          many={many}
          onToggle={(id, isChosen) => {
            if (!many) close();
            onToggle(id, isChosen);
          }}
        />
      )}
    </Popover>
  );
}
