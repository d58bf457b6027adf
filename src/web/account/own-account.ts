import { graphql, type VariablesOf } from '../../client/graphql';
import { write } from '../api/client';

const UPDATE = graphql(`
  mutation UpdateViewer($input: ViewerUpdateInput!) {
    viewerUpdate(input: $input) {
      id
    }
  }
`);

const VOUCH = graphql(`
  mutation VouchForAddress($id: ID!, $email: String!) {
    userUpdate(id: $id, input: { email: $email }) {
      id
    }
  }
`);

interface Account {
  id: string;
  email: string | null;
  isOperator: boolean;
  needsCurrentPassword: boolean;
}

export const updateViewer = (input: VariablesOf<typeof UPDATE>['input']) => write(UPDATE, { input });

/** A first operator seldom has a mail server yet, so their first address counts at once. */
export const saveAddress = (account: Account, email: string, currentPassword?: string) =>
  account.isOperator && !account.email && !account.needsCurrentPassword
    ? write(VOUCH, { id: account.id, email })
    : updateViewer({ email, currentPassword });
