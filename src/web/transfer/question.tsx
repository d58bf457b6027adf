import { RefusedError } from '../../client/errors';
import { messageOf } from '../api/failures';
import { Button } from '../ui/button';
import { Choice } from '../ui/choice';
import { Notice } from '../ui/states';
import { type Choices, type Choose, DATE_ORDERS, DECIMAL_MARKS, ENCODINGS } from './choices';
import { inPageWords } from './report-parts';

const LETTERS = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (id) => ({ id, name: `Column ${id}` }));

interface Asking {
  label: string;
  text: string;
  options: { id: string; name: string }[];
  answer: (id: string) => Choices;
}

/** By the option that a refusal names. */
const QUESTIONS: Record<string, Asking> = {
  encoding: {
    label: 'Encoding',
    text: 'This is not a workbook, nor text in Unicode. If it is a CSV file, choose the encoding that it was saved in.',
    options: ENCODINGS,
    answer: (encoding) => ({ encoding }),
  },
  'mapping.columns': {
    label: 'Column of titles',
    text: 'No column is headed like a title. Which one holds the titles? You can change it once you see the rows.',
    options: LETTERS,
    answer: (letter) => ({ columns: { [letter]: 'title' } }),
  },
  'mapping.date_order': {
    label: 'Order of dates',
    text: 'Some dates can be read with the day or with the month first. Which is meant?',
    options: DATE_ORDERS,
    answer: (date_order) => ({ date_order }),
  },
  'mapping.decimal_mark': {
    label: 'Decimal mark',
    text: 'Some numbers can be read as fractions or as thousands. Which mark stands before a fraction?',
    options: DECIMAL_MARKS,
    answer: (decimal_mark) => ({ decimal_mark }),
  },
};

/** Says why a file could not be read, and asks what would settle it. */
export function Question({ error, choose, retry }: { error: unknown; choose: Choose; retry: () => void }) {
  const isRefused = error instanceof RefusedError;
  const [problem] = isRefused ? error.details : [];
  const question = problem && QUESTIONS[problem.field];
  if (!question)
    return (
      <Notice tone="danger">
        <div className="row wrap">
          <p className="grow">{inPageWords(messageOf(error))}</p>
          {!problem && <Button onClick={retry}>Try again</Button>}
        </div>
      </Notice>
    );
  const example = /".*?" in row \d+/.exec(problem.message)?.[0];
  return (
    <Notice>
      <div className="stack">
        <p>
          {question.text} {example && `One is ${example}.`}
        </p>
        <Choice
          label={question.label}
          placeholder="Choose…"
          options={question.options}
          value={null}
          onChoose={(id) => choose(question.answer(id))}
        />
      </div>
    </Notice>
  );
}
