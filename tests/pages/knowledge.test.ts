import { useModel } from '../integrations/stand-ins';
import { describeWith } from '../support/programs';
import { useService } from '../support/service';
import { CHROMIUM, useBrowser } from './browser';
import { assistantSuite } from './knowledge/assistant.suite';
import { documentsSuite } from './knowledge/documents.suite';
import { filesSuite } from './knowledge/files.suite';
import { writingSuite } from './knowledge/writing.suite';

describeWith(CHROMIUM, 'the knowledge pages', (chromium) => {
  const model = useModel();
  const plans = { ai_tokens: { free: 0, starter: 50_000, pro: 50_000 } };
  const service = useService(() => ({ env: { ...model.env(), MAX_UPLOAD_BYTES: '100000' }, plans }));
  const stage = { service, model, ...useBrowser(chromium, service) };

  describe('documents', () => documentsSuite(stage));
  describe('writing', () => writingSuite(stage));
  describe('files', () => filesSuite(stage));
  describe('the assistant', () => assistantSuite(stage));
});
