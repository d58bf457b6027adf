/** Reads a number as people write it in any country, or says why that cannot be done. */
export function parseNumber(typed: string, { whole = false } = {}): { value: number } | { problem: string } {
  const text = typed.normalize('NFKC').replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, '');
  const [, before, after] = /^([1-9]\d{0,2})[.,](\d{3})$/.exec(text) ?? [];
  if (before && !whole)
    return {
      problem: `Is that ${before}${after} or a fraction? Write ${before}${after}, or ${before}.${after}0.`,
    };

  const grouped = /^([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(text);
  const plain = grouped ? `${grouped[1]?.replace(/\D/g, '')}.${grouped[3] ?? 0}` : text.replace(',', '.');
  const value = /^-?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
  if (whole)
    return Math.abs(value) < 2 ** 31 && Number.isInteger(value)
      ? { value }
      : { problem: 'Write a whole number, such as 7.' };
  return Number.isFinite(value) ? { value } : { problem: 'Write a number, such as 3 or 2.5.' };
}
