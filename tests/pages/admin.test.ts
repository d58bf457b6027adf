import { useOidcProvider } from '../people/oidc-provider';
import { describeWith } from '../support/programs';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { firstRunSuite } from './admin/first-run.suite';
import { membersSuite } from './admin/members.suite';
import { operatorSuite } from './admin/operator.suite';
import { permissionsSuite } from './admin/permissions.suite';
import { signOnSuite } from './admin/sign-on.suite';
import { workspaceSuite } from './admin/workspace.suite';
import { CHROMIUM, useBrowser } from './browser';

describeWith(CHROMIUM, 'the administration pages', (chromium) => {
  const [oidc, newReceiver] = [useOidcProvider(), useReceivers()];
  const service = useService({ env: { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' } });
  beforeAll(() => oidc.register(service));
  const stage = { service, oidc, newReceiver, ...useBrowser(chromium, service) };

  describe('first run', () => firstRunSuite(stage));
  describe('members, roles and teams', () => membersSuite(stage));
  describe('permissions', () => permissionsSuite(stage));
  describe('the workspace', () => workspaceSuite(stage));
  describe('for operators', () => operatorSuite(stage));
  // It restarts the service with other settings, so it comes last.
  describe('with single sign-on and no passwords', () => signOnSuite(stage));
});
