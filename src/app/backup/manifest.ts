import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { StartupError } from '../../platform/errors';
import { damaged, type Entry } from './archive';

/** Raised when older versions could no longer read an archive. Every earlier format stays readable. */
export const FORMAT = 1;

export const MANIFEST = 'manifest.json';

const manifest = z.object({
  format: z.literal(FORMAT),
  version: z.string(),
  createdAt: z.string(),
  migrations: z.array(z.string()),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows: z.int() })),
  files: z.object({ count: z.int(), bytes: z.int() }),
});

/** An archive's first entry. After it come `tables/NAME/N.json`, `jobs/N.json` and `files/ID`. */
export type Manifest = z.output<typeof manifest>;

export const rowsIn = ({ tables }: Manifest) => tables.reduce((sum, { rows }) => sum + rows, 0);

export async function readManifest({ name, bytes }: Entry): Promise<Manifest> {
  if (name !== MANIFEST) throw new StartupError('That archive is not a Guildhall backup.');
  let given: { format?: number } | null;
  try {
    given = JSON.parse(await text(bytes)) as typeof given;
  } catch {
    throw damaged('its manifest cannot be read');
  }
  if (Number(given?.format) > FORMAT)
    throw new StartupError(
      `The backup is of format ${given?.format}, and this Guildhall reads ${FORMAT}. Upgrade.`,
    );
  const { data } = manifest.safeParse(given);
  if (!data) throw damaged('its manifest is incomplete');
  return data;
}
