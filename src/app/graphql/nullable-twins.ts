import { getNullableType, type GraphQLField } from 'graphql';
import { AppError } from '../../platform/errors';

/**
 * A refused field that cannot be null takes its whole parent with it, and so a dashboard. Its twin, `health` becoming
 * `healthIfAllowed`, is null instead.
 */
export function twinOf(field: GraphQLField<unknown, unknown>): GraphQLField<unknown, unknown> {
  return {
    ...field,
    name: `${field.name}IfAllowed`,
    description: `Like \`${field.name}\`, but null where that would be refused for a missing permission.`,
    type: getNullableType(field.type),
    async resolve(...given) {
      try {
        return await field.resolve?.(...given);
      } catch (error) {
        if (error instanceof AppError && error.code === 'MISSING_PERMISSION') return null;
        throw error;
      }
    },
  };
}
