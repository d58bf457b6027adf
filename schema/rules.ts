import colorNames from 'color-name';
import { z } from 'zod';
import { isPlatformId, isUuid } from '../src/platform/ids';
import { standardSpelling } from '../src/platform/mail-address';
import { flawIn, listOf } from '../src/platform/validation';
import { adviceOnZone, zoneNamed } from './zone-names';

// The rules that inputs' fields are declared with. Each checks a value, tidies it, and states its limits.

export const MAX_IDS = 500;
export const MAX_NAME = 200;

/** Limits count characters, of which an emoji is one, and not UTF-16 units. */
const fits = (text: string, max: number) =>
  text.length <= max || (text.length <= 2 * max && Array.from(text).length <= max);

export const anyText = (max: number) =>
  z
    .string()
    .superRefine((text, check) => {
      const flaw = fits(text, max) ? flawIn(text) : `must have at most ${max} characters`;
      if (flaw) check.addIssue(flaw);
    })
    .meta({ maxLength: max });

export const requiredText = (max: number) =>
  anyText(max).refine((text) => text.trim() !== '', 'cannot be blank');

export const name = requiredText(MAX_NAME);

/** As long as file systems allow. */
export const fileName = requiredText(255).refine(
  (text) => !/[/\\\p{Cc}]/u.test(text),
  'cannot contain a slash, a backslash or a control character',
);

/** An optional field, which `null` or `""` clears. */
export const clearable = <S extends z.ZodType>(schema: S) =>
  z.preprocess((value: z.input<S> | null) => (value === '' ? null : value), schema.nullable()).optional();

/** An optional field that is never empty, for which `null` or `""` asks for the default. */
export const defaultable = <S extends z.ZodType>(schema: S) =>
  clearable(schema)
    .transform((value) => value ?? undefined)
    .optional();

/** An optional field for which `null` is the same as leaving it out. */
export const ignoreNull = <S extends z.ZodType>(schema: S) =>
  schema.nullable().transform((value) => value ?? undefined);

/** Any text may stand for an id: one that names nothing is refused where it is looked up. */
export const id = anyText(200).meta({ maxLength: undefined });

export const uuid = id.transform((text) => (isUuid(text) ? text.toLowerCase() : text));

/** A list of ids without repeats, which `null` empties. */
export const idList = (item: z.ZodType<string, string> = id, max = MAX_IDS) =>
  listOf(item, max)
    .nullable()
    .transform((ids) => [...new Set(ids)]);

export const platformId = z
  .string()
  .refine(isPlatformId, 'must be 1 to 64 letters, digits or _ . : @ -, beginning with a letter or digit');

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s\p{C}@<>()[\],;:"\\]+@[^\s\p{C}@<>()[\],;:"\\]+$/u, 'must be a mail address');

/** An address that an account may come to have. */
export const accountEmail = email.transform(standardSpelling);

export const webUrl = anyText(2000).pipe(
  z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }),
);

/** An IANA name, old aliases included, kept as given but for its letter case; or the IANA name for a Windows one. */
export const timezone = z.string().transform((given, check) => {
  const zone = zoneNamed(given);
  if (!zone) check.addIssue(adviceOnZone(given));
  return zone ?? z.NEVER;
});

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

export const language = z.string().transform((code, check) => {
  try {
    const locale = new Intl.Locale(code.replaceAll('_', '-'));
    if (LANGUAGE_NAMES.of(locale.language)) return locale.baseName;
  } catch {
    // Refused below.
  }
  check.addIssue('must be a language code, such as en or pt-BR');
  return z.NEVER;
});

const NAMED_COLORS = new Map(
  Object.entries(colorNames).map(([key, rgb]) => [key, `#${Buffer.from(rgb).toString('hex')}`]),
);

/** Always comes out as `#rrggbb`. */
export const color = z
  .string()
  .trim()
  .toLowerCase()
  .transform((text) => NAMED_COLORS.get(text) ?? text.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3'))
  .refine((text) => /^#[\da-f]{6}$/.test(text), 'must be #rrggbb or a CSS colour name');
