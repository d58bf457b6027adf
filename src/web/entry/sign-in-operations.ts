import { graphql } from '../../client/graphql';
import { write } from '../api/client';

export const ACCOUNT = graphql(`
  query OwnAccount {
    viewer {
      id
      name
      email
      pendingEmail
      hasPassword
      needsCurrentPassword
      isOperator
    }
  }
`);

const SIGN_IN = graphql(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      userId
    }
  }
`);

export const signIn = (email: string, password: string) =>
  write(SIGN_IN, { input: { email, password } }, { repeatable: true });
