// Jest starts the largest files first. Ours that take longest are small, and would leave one worker idle at the end.
const SLOW = /\/pages\/|junk|stores|every-route|operations/;

module.exports = class SlowestFirst {
  sort(tests) {
    return tests.toSorted((a, b) => SLOW.test(b.path) - SLOW.test(a.path) || a.path.localeCompare(b.path));
  }

  cacheResults() {}
};
