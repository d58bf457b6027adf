import { filetypemime } from 'magic-bytes.js';
import { AppError } from '../../../platform/errors';

/** These are shown in place on a public URL, so nothing that can hold a script, such as SVG, is among them. */
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'];

export function imageTypeOf(head: Buffer): string {
  const type = filetypemime(head).find((guess) => IMAGE_TYPES.includes(guess));
  if (!type) throw new AppError('UNSUPPORTED_MEDIA_TYPE', 'The image must be a PNG, JPEG, WebP or GIF.');
  return type;
}
