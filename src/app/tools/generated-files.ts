import { lexicographicSortSchema, printSchema } from 'graphql';
import { servedRoutes } from '../../../rest-facade/facade';
import { buildOpenApi } from '../../../rest-facade/openapi';
import { theSchema } from '../graphql/schema';
import { changeTypesPage } from './change-types-page';

/** The committed files that are made from the code, by path. */
export const generatedFiles = () => ({
  'schema/schema.graphql': `${printSchema(lexicographicSortSchema(theSchema()))}\n`,
  'rest-facade/openapi.json': `${JSON.stringify(buildOpenApi(servedRoutes(theSchema())), null, 2)}\n`,
  'docs/change-types.md': changeTypesPage(),
});
