// `npm run baseline` makes today's API and migrations the promise that later versions are held to.
import { copyFileSync, writeFileSync } from 'node:fs';
import { migrationDigests } from './migration-digests';

const BASELINE = 'tests/promises/baseline';

copyFileSync('schema/schema.graphql', `${BASELINE}/schema.graphql`);
copyFileSync('rest-facade/openapi.json', `${BASELINE}/openapi.json`);
writeFileSync(`${BASELINE}/migrations.json`, `${JSON.stringify(migrationDigests(), null, 2)}\n`);
writeFileSync('tests/promises/unpublished-limits.json', '{}\n');
