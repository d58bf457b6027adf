import { Plus, X } from 'lucide-react';
import { Button, IconButton } from '../ui/button';
import { Check } from '../ui/form';
import type { ListProps } from './booking-hours';

export interface Question {
  id?: string;
  label: string;
  required: boolean;
  /** The lines as they are typed, blank ones included. */
  choices: string[];
}

export const Questions = ({ items, onChange }: ListProps<Question>) => (
  <fieldset className="field editable-rows">
    <legend>Questions for guests</legend>
    {items.map((question, index) => {
      const change = (fields: Partial<Question>) => onChange(items.with(index, { ...question, ...fields }));
      return (
        <div key={index} className="question">
          <div className="row">
            <input
              className="input"
              aria-label="Question"
              placeholder="What would you like to talk about?"
              dir="auto"
              required
              maxLength={500}
              value={question.label}
              onChange={({ target }) => change({ label: target.value })}
            />
            <IconButton
              icon={X}
              label="Remove this question"
              onClick={() => onChange(items.toSpliced(index, 1))}
            />
          </div>
          <textarea
            className="input"
            aria-label="Choices"
            placeholder="Choices, one a line (optional)"
            dir="auto"
            value={question.choices.join('\n')}
            onChange={({ target }) => change({ choices: target.value.split('\n') })}
          />
          <Check
            label="Must be answered"
            checked={question.required}
            onChange={({ target }) => change({ required: target.checked })}
          />
        </div>
      );
    })}
    <Button
      look="quiet"
      icon={Plus}
      onClick={() => onChange([...items, { label: '', required: false, choices: [] }])}
    >
      Add a question
    </Button>
  </fieldset>
);
