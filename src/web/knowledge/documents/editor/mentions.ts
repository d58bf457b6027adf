import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { WidgetType } from '@codemirror/view';
import { MENTION_TAG } from '../../../../markdown/render';
import { BEGUN, mentionOf, peopleFor, type Person } from '../../../ui/mention-box';
import { standIns } from './stand-ins';

const TAGS = new RegExp(MENTION_TAG.source.replace('^', ''), 'g');

class Name extends WidgetType {
  constructor(private readonly name: string) {
    super();
  }

  override eq(other: Name): boolean {
    return other.name === this.name;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), {
      className: 'mention',
      textContent: `@${this.name}`,
    });
  }
}

/** Offers people after an `@`, and shows a member's name in place of their `<@id>`. */
export function mentions(peopleNow: () => Person[]) {
  const offer: CompletionSource = ({ state, pos }) => {
    const typed = BEGUN.exec(state.sliceDoc(Math.max(0, pos - 50), pos))?.[1];
    if (typed === undefined) return null;
    const people = peopleNow();
    const options = peopleFor(typed, people).map((person) => ({
      label: person.name,
      apply: `${mentionOf(person, people)} `,
    }));
    return { from: pos - typed.length - 1, options, filter: false };
  };
  return [
    autocompletion({ override: [offer], icons: false, interactionDelay: 0 }),
    standIns(TAGS, ([, id]) => {
      const person = peopleNow().find((each) => each.id === id);
      return person && new Name(person.name);
    }),
  ];
}
