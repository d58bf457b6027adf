import { type ComponentProps, type KeyboardEvent, useId, useImperativeHandle, useRef, useState } from 'react';
import type { Person } from '../../markdown/render-note';
import { Avatar } from './avatar';
import { fold } from './fold';

export type { Person };

interface MentionBoxProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  people: Person[];
  value: string;
  onText: (text: string) => void;
}

const MOST_OFFERED = 6;

/** An `@` that begins a word, and what has been typed of a name after it. */
export const BEGUN = /(?<![\p{sc=Latn}\p{sc=Cyrl}\p{N}<`/])@((?:[^\s@][^\n@]{0,40})?)$/u;

/** A name calls on someone only if nobody shares it, and if Markdown finds nothing in it. */
export function mentionOf(person: Person, people: Person[]): string {
  const isPlain = /^[\p{L}\p{M}\p{N}]+([ '.-]{1,2}[\p{L}\p{M}\p{N}]+)*$/u.test(person.name);
  const isOwn = !people.some((other) => other !== person && fold(other.name) === fold(person.name));
  return isPlain && isOwn ? `@${person.name}` : `<@${person.id}>`;
}

/** The first few people with a word in their name that begins as typed. */
export const peopleFor = (typed: string, people: Person[]) =>
  people.filter(({ name }) => ` ${fold(name)}`.includes(` ${fold(typed)}`)).slice(0, MOST_OFFERED);

/** A text area that offers people to mention after an `@`. The arrows choose, and Enter or Tab takes one. */
export function MentionBox({ ref, people, onText, onKeyDown, onBlur, ...textarea }: MentionBoxProps) {
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle(ref, () => box.current as HTMLTextAreaElement);
  const [begun, setBegun] = useState<{ typed: string; caret: number; active: number }>();
  const offered = begun ? peopleFor(begun.typed, people) : [];
  const active = offered[begun?.active ?? 0];

  function take(person: Person) {
    if (!box.current || !begun) return;
    box.current.setRangeText(
      `${mentionOf(person, people)} `,
      begun.caret - begun.typed.length - 1,
      begun.caret,
      'end',
    );
    setBegun(undefined);
    onText(box.current.value);
  }

  function onKey(event: KeyboardEvent<HTMLTextAreaElement>) {
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    const takes = ['Enter', 'Tab'].includes(event.key) && !event.ctrlKey && !event.metaKey;
    if (!begun || !active || !(step !== undefined || takes || event.key === 'Escape'))
      return onKeyDown?.(event);
    event.preventDefault();
    event.stopPropagation();
    if (takes) take(active);
    else
      setBegun(step === undefined ? undefined : { ...begun, active: (begun.active + step) % offered.length });
  }

  return (
    <div className="mention-box">
      <textarea
        ref={box}
        dir="auto"
        aria-controls={active && id}
        aria-activedescendant={active && `${id}-${active.id}`}
        onChange={({ target: { value, selectionStart: caret } }) => {
          const typed = BEGUN.exec(value.slice(Math.max(0, caret - 50), caret))?.[1];
          setBegun(typed === undefined ? undefined : { typed, caret, active: 0 });
          onText(value);
        }}
        onSelect={({ currentTarget }) =>
          setBegun((now) => (now?.caret === currentTarget.selectionStart ? now : undefined))
        }
        onKeyDown={onKey}
        onBlur={(event) => {
          setBegun(undefined);
          onBlur?.(event);
        }}
        {...textarea}
      />
      {active && (
        <ul
          id={id}
          ref={(list) => list?.scrollIntoView({ block: 'nearest' })}
          className="mentions"
          role="listbox"
          aria-label="People to mention"
          // The text area keeps the focus.
          onMouseDown={(event) => event.preventDefault()}
        >
          {offered.map((person) => (
            <li
              key={person.id}
              id={`${id}-${person.id}`}
              className="option"
              role="option"
              aria-selected={person === active}
              data-focused={person === active || undefined}
              onClick={() => take(person)}
            >
              <span aria-hidden className="mark">
                <Avatar name={person.name} />
              </span>
              <span className="clip">{person.name}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
