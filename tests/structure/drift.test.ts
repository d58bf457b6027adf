import { readFileSync } from 'node:fs';
import { references } from '../../entities/references';
import { generatedFiles } from '../../src/app/tools/generated-files';
import { schemaDrift } from '../../src/platform/database/schema-drift';
import { useService } from '../support/service';

const service = useService();

test.each(Object.keys(generatedFiles()))('%s is what `npm run generate` makes of the code', (file) => {
  expect(readFileSync(file, 'utf8')).toBe(generatedFiles()[file]);
});

test('the migrations give the tables that the entities describe', async () => {
  expect(await schemaDrift(service.services.db, references)).toBe('');
});

test('a column that no entity has counts as drift', async () => {
  await service.sql('alter table labels add column stray text');
  expect(await schemaDrift(service.services.db, references)).toContain('stray');
});
