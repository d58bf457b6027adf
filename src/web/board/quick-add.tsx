import { Plus } from 'lucide-react';
import { useState } from 'react';

interface QuickAddProps {
  label: string;
  placeholder: string;
  /** Resolves with whether it was saved. */
  onAdd: (text: string) => Promise<boolean>;
}

/** One line that is ready for the next entry at once, and gives a refused one back. */
export function QuickAdd({ label, placeholder, onAdd }: QuickAddProps) {
  const [typed, setTyped] = useState('');

  async function add(text: string) {
    setTyped('');
    if (text && !(await onAdd(text))) setTyped((next) => next || text);
  }

  return (
    <form
      className="quick-add"
      onSubmit={(event) => {
        event.preventDefault();
        void add(typed.trim());
      }}
    >
      <Plus aria-hidden />
      <input
        className="input inline"
        aria-label={label}
        placeholder={placeholder}
        enterKeyHint="done"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </form>
  );
}
