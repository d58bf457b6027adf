import './work.css';
import { Button } from '../ui/button';

interface TabsProps<Id> {
  label: string;
  tabs: readonly { id: Id; name: string }[];
  current: Id;
  onChoose: (id: Id) => void;
}

/** The parts of a page, of which one is shown. */
export const Tabs = <Id,>({ label, tabs, current, onChoose }: TabsProps<Id>) => (
  <div className="page-tabs" role="group" aria-label={label}>
    {tabs.map(({ id, name }) => (
      <Button key={name} look="quiet" aria-pressed={id === current} onClick={() => onChoose(id)}>
        {name}
      </Button>
    ))}
  </div>
);
