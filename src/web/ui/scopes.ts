export const SCOPES = {
  read: 'See everything that you can see',
  write: 'Create and change things in your name',
  delete: 'Delete things for good',
};

export type Scope = keyof typeof SCOPES;
