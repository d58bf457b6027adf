const { createRequire, isBuiltin } = require('node:module');
const path = require('node:path');
const { default: Runtime } = require('jest-runtime');

const ROOT = path.resolve(module.path, '../..');
const PRODUCT = /^(entities|schema|resolvers|rest-facade|src)[\\/]/;

/**
 * Jest loads everything anew for each test file, which takes seconds. Here only the tests are: the libraries, and the
 * service as `npm test` has just built it, are loaded by Node, once for each worker.
 */
module.exports = class extends Runtime {
  constructor(config, environment, ...rest) {
    super(config, environment, ...rest);
    // So that a test which spies on `Date.now` reaches the libraries.
    environment.global.Date = Date;
  }

  requireModuleOrMock(from, name) {
    const load = createRequire(from);
    if (!name.startsWith('.')) return isBuiltin(name) ? super.requireModuleOrMock(from, name) : load(name);
    const file = path.relative(ROOT, path.resolve(from, '..', name));
    return PRODUCT.test(file) ? load(path.join(ROOT, 'dist', file)) : super.requireModuleOrMock(from, name);
  }
};
