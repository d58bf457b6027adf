import { z } from 'zod';

/** What a field's rule allows, in JSON Schema's words. The schema publishes it as `extensions.limits`. */
export interface Limits {
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  /** Whether `null` is taken, to clear the field or to ask for its default. */
  nullable: boolean;
}

const KEYWORDS = ['minLength', 'maxLength', 'minimum', 'maximum', 'minItems', 'maxItems'] as const;

export function limitsOf(rule: z.ZodType): Limits {
  const schema = z.toJSONSchema(rule, { io: 'input', unrepresentable: 'any', target: 'openapi-3.0' });
  const limits: Limits = { nullable: rule.safeParse(null).success };
  for (const keyword of KEYWORDS) {
    const bound = schema[keyword];
    // A whole number's own range is no limit of ours.
    if (bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER) limits[keyword] = bound;
  }
  return limits;
}

function range(least: number | undefined, most: number | undefined, unit = ''): string | undefined {
  const [from, to] = [least, most].map((bound) => bound?.toLocaleString('en'));
  if (from && to) return `From ${from} to ${to}${unit}.`;
  return to ? `At most ${to}${unit}.` : from && `At least ${from}${unit}.`;
}

/** A sentence for the field's description, if it has limits. */
export const limitsInWords = (limits: Limits) =>
  range(limits.minLength, limits.maxLength, ' characters') ??
  range(limits.minItems, limits.maxItems, ' items') ??
  range(limits.minimum, limits.maximum);
