import type { ChangeEvent } from 'react';
import { SelectField, TextField } from '../ui/form';
import type { Offer } from './offer';

/** By the question's id. */
export type Answers = Record<string, string>;

type Questions = Offer['link']['questions'];

/** One for each question, so that a refusal's index names its field. A choice that was withdrawn counts as none. */
export const answersTo = (questions: Questions, typed: Answers) =>
  questions.map(({ id, choices }) => {
    const text = (Object.hasOwn(typed, id) && typed[id]) || '';
    return { questionId: id, text: choices.length === 0 || choices.includes(text) ? text : '' };
  });

interface QuestionFieldsProps {
  questions: Questions;
  typed: Answers;
  onChange: (typed: Answers) => void;
}

export function QuestionFields({ questions, typed, onChange }: QuestionFieldsProps) {
  const answers = answersTo(questions, typed);
  return questions.map(({ id, label, required, choices }, index) => {
    const field = {
      label: required ? label : `${label} (optional)`,
      name: `answers.${index}.text`,
      value: answers[index]?.text,
      required,
      onChange: ({ target }: ChangeEvent<HTMLSelectElement | HTMLTextAreaElement>) =>
        onChange({ ...typed, [id]: target.value }),
    };
    return choices.length === 0 ? (
      <TextField key={id} {...field} className="input" maxLength={2000} />
    ) : (
      <SelectField key={id} {...field}>
        <option value="">Choose</option>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </SelectField>
    );
  });
}
