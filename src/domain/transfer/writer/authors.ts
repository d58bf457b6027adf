import { digest } from '../../../platform/secrets';
import { excerpt } from '../../text/plain-text';

// Whoever wrote something in a source is only a name here, kept as that of a member who has left is. Their id is one
// that no account can have, so nobody is impersonated.

export const IMPORTED_AUTHOR = 'imported~';

export const isImportedAuthor = (id: string) => id.startsWith(IMPORTED_AUTHOR);

export function importedAuthor(given: string | null | undefined) {
  const name = excerpt(given ?? '') || 'Unknown';
  return { id: IMPORTED_AUTHOR + digest(name).slice(0, 22), name };
}
