/** The blocks that `manual-examples.test.ts` leaves alone, each by its page or by words that it holds. */
export const NOT_RUN = [
  { holds: 'npm start', why: 'It installs and builds the checkout.' },
  { holds: 'npm run dev', why: 'It takes fixed ports, and never ends.' },
  { holds: 'npm test', why: 'It would run these tests again.' },
  { holds: 'npm run bench', why: 'It takes minutes, and may fill a disk.' },
  { holds: 'npm run faults', why: 'It takes minutes, and may mount a file system.' },
  { holds: 'gh issue list', why: 'It asks GitHub.' },
  { holds: '@db.internal', why: "It names the reader's own PostgreSQL and S3 servers." },
  { holds: 'display_information:', why: 'It is read by Slack.' },
  { holds: 'AlertExceedsMax', why: 'It is read by clamd.' },
  { holds: 'https://app.example/oauth/client.json', why: 'It is valid only when served from that host.' },
  { page: 'docs/architecture.md', why: 'Its blocks are a diagram and abridged source.' },

  // These have tests of their own, which take their text from the manual.
  { holds: 'new InMemoryCache', why: 'tests/api/dashboard.test.ts runs it in Apollo Client.' },
  { holds: 'await openWorkspace', why: 'tests/client/package.test.ts runs it on the packed package.' },
  { holds: 'openapi-fetch', why: 'tests/integrations/two-way-sync.test.ts type-checks and runs it.' },
];
