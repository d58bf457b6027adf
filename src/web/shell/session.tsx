import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { codeOf } from '../api/failures';
import { graphql, type ResultOf } from '../../client/graphql';
import { signInHref } from '../api/session-check';
import { useRead } from '../api/use-read';
import { Loaded } from '../ui/states';

export const VIEWER = graphql(`
  query Viewer {
    viewer {
      id
      name
      email
      pendingEmail
      hasPassword
      needsCurrentPassword
      isOperator
      guilds {
        id
        name
        chatApp {
          configured
        }
      }
    }
  }
`);

export type Viewer = ResultOf<typeof VIEWER>['viewer'];

export interface Session {
  viewer: Viewer;
  reloadViewer: () => Promise<void>;
}

const ToSignIn = () => <Redirect replace to={signInHref()} />;

export function SignedIn({ children }: { children: (session: Session) => ReactNode }) {
  const reading = useRead(VIEWER, {});
  if (codeOf(reading.error) === 'UNAUTHENTICATED') return <ToSignIn />;
  return <Loaded of={reading}>{({ viewer }) => children({ viewer, reloadViewer: reading.reload })}</Loaded>;
}
