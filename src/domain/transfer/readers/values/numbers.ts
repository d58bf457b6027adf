import { invalid } from '../../../../platform/errors';
import type { ImportMapping } from '../../model';
import { quote } from './words';

type DecimalMark = NonNullable<ImportMapping['decimal_mark']>;

const SPELLINGS = {
  '.': /^(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?(?:e[+-]?\d+)?$/i,
  ',': /^(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?(?:e[+-]?\d+)?$/i,
};

/** Other units, such as days, would put unlike amounts into one field. */
const UNIT = /(?:h|hrs?|hours?|pts?|points?|sp)$/i;

function valueWith(mark: DecimalMark, cell: string): number | undefined {
  const digits = cell
    .normalize('NFKC')
    .replace(/[\s'’]/g, '')
    .replace(UNIT, '');
  if (!digits || !SPELLINGS[mark].test(digits)) return undefined;
  const value = Number(digits.replaceAll(mark === '.' ? ',' : '.', '').replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

/** The decimal mark, if some of these cells show it and none contradicts them. */
export function decimalMarkOf(cells: Iterable<string>): DecimalMark | undefined {
  const shown = new Set<DecimalMark>();
  for (const cell of cells) {
    const fitting = (['.', ','] as const).filter((mark) => valueWith(mark, cell) !== undefined);
    if (fitting.length === 1) for (const mark of fitting) shown.add(mark);
  }
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** Undefined for text that is no number, and for one below zero. */
export function readEstimate(cell: string, mark: DecimalMark | undefined, where: string) {
  if (mark) return valueWith(mark, cell);
  const [withPoint, withComma] = [valueWith('.', cell), valueWith(',', cell)];
  if (withPoint === undefined || withComma === undefined || withPoint === withComma)
    return withPoint ?? withComma;
  throw invalid(
    'mapping.decimal_mark',
    `must be "." or ",", since ${quote(cell)} in ${where} can be ${withPoint} or ${withComma}`,
  );
}
