import type { CSSProperties } from 'react';

const letters = new Intl.Segmenter();

/** The same name always gets the same hue. */
const hueOf = (name: string) =>
  [...name].reduce((hue, letter) => (hue * 47 + (letter.codePointAt(0) ?? 0)) % 360, 7);

const initialsOf = (name: string) =>
  name
    .replace(/^@/, '')
    .split(/\s+/, 2)
    .map((word) => letters.segment(word).containing(0)?.segment)
    .join('')
    .toUpperCase();

export const Avatar = ({ name }: { name: string }) => (
  <span
    className="avatar"
    role="img"
    aria-label={name}
    title={name}
    data-initials={initialsOf(name)}
    style={{ '--hue': hueOf(name) } as CSSProperties}
  />
);
