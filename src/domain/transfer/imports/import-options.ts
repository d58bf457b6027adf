import { z } from 'zod';
import { ImportInput } from '../../../../schema/import';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { invalid } from '../../../platform/errors';
import { parseJson } from '../../../platform/json';
import { validate } from '../../../platform/validation';
import { FILE_FORMATS, importMapping } from '../model';
import { ARCHIVE_FORMAT } from '../records';

/** A form or a query string holds a mapping as text. */
function jsonIfText(value: unknown, check: z.RefinementCtx): unknown {
  try {
    return typeof value === 'string' ? parseJson(value) : (value ?? undefined);
  } catch (error) {
    check.addIssue((error as Error).message);
    return z.NEVER;
  }
}

const forReaders = z.object({
  format: z
    .string()
    .toLowerCase()
    .transform((name) => name.replace(/^(csv|tsv|xlsx)$/, 'spreadsheet'))
    .pipe(z.enum([...FILE_FORMATS, ARCHIVE_FORMAT]))
    .optional(),
  mapping: z.preprocess(jsonIfText, importMapping.optional()).optional(),
});

export type ImportOptions = ReturnType<typeof readOptions>;

export function readOptions(given: Unchecked<ImportInput>) {
  const { format, mapping, ...input } = validateInput(ImportInput, given);
  if (input.projectId && input.projectName)
    throw invalid('projectName', 'is for a new project, so leave it out or name no project');
  return { ...input, ...validate(forReaders, { format, mapping }) };
}
