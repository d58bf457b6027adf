import { graphql, type ResultOf } from '../../client/graphql';

export const SIGN_IN_OPTIONS = graphql(`
  query SignInOptions {
    signInOptions {
      password
      providers {
        id
        name
        url
      }
    }
  }
`);

export type SignInOptions = ResultOf<typeof SIGN_IN_OPTIONS>['signInOptions'];
