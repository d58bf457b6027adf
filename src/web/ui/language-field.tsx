import type { ComponentProps } from 'react';
import { byName } from './by-name';
import { SelectField } from './form';

const COMMON =
  'ar bg bn ca cs da de el en en-GB es et fa fi fr he hi hr hu id it ja ko lt lv ms nb nl pl pt pt-BR ro ru sk sl sr sv sw ta th tr uk ur vi zh zh-TW';

const names = new Intl.DisplayNames('en', { type: 'language', languageDisplay: 'standard' });

interface LanguageFieldProps extends Partial<ComponentProps<typeof SelectField>> {
  /** Offers to choose no language, under this name. */
  none?: string;
}

export function LanguageField({ none, ...select }: LanguageFieldProps) {
  // The API takes any language, so the chosen one may be none of these.
  const codes = new Set([...COMMON.split(' '), String(select.defaultValue)]);
  codes.delete('');
  const languages = [...codes].map((code) => ({ code, name: names.of(code) ?? code }));
  return (
    <SelectField label="Language" {...select}>
      {none && <option value="">{none}</option>}
      {languages.sort(byName).map(({ code, name }) => (
        <option key={code} value={code}>
          {name}
        </option>
      ))}
    </SelectField>
  );
}
