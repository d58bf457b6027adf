import { lazy } from 'react';
import { Route, Switch } from 'wouter';
import { BASE_PATH } from './shell/base-path';
import { CrashGuard } from './ui/crash-guard';
import { Sheet } from './ui/sheet';
import { Toasts } from './ui/toasts';

// Each page is a chunk of its own, so a guest never loads the board. They have no `Suspense` around them, since
// React keeps a fallback up for 300 ms however soon the chunk arrives.
const ShellPage = lazy(() => import('./shell/shell-page'));
const SignInPage = lazy(() => import('./entry/sign-in-page'));
const SignInLinkPage = lazy(() => import('./entry/sign-in-link-page'));
const InvitationPage = lazy(() => import('./entry/invitation-page'));
const ConsentPage = lazy(() => import('./entry/consent-page'));
const BookPage = lazy(() => import('./booking/book-page'));
const GuestPage = lazy(() => import('./booking/guest-page'));
const DocumentPage = lazy(() => import('./document/document-page'));

export const App = () => (
  <CrashGuard>
    <Switch>
      {/* One route, so that the shell and its connection stay from page to page. */}
      <Route path={/^\/(account(\/[^/]*)?|g\/.+)?$/} component={ShellPage} />
      <Route path="/sign-in" component={SignInPage} />
      <Route path="/sign-in/:token" component={SignInLinkPage} />
      <Route path="/invite/:token" component={InvitationPage} />
      <Route path="/oauth/consent" component={ConsentPage} />
      <Route path="/book/:calendarKey" component={BookPage} />
      <Route path="/booking/:id" component={GuestPage} />
      <Route path="/doc/:id" component={DocumentPage} />
      <Route>
        <Sheet title="Page not found" lead="There is nothing at this address.">
          <a className="button primary" href={`${BASE_PATH}/`}>
            Go to Guildhall
          </a>
        </Sheet>
      </Route>
    </Switch>
    <Toasts />
  </CrashGuard>
);
