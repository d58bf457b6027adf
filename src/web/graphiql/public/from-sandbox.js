// Runs first in Apollo Sandbox's page.
/* global addEventListener, document, HTMLScriptElement, location, setTimeout, window */
{
  const PATIENCE_MS = 8000;
  const graphiql = document.currentScript.src.replace('/from-sandbox.js', '');
  const leave = () => location.replace(graphiql);

  addEventListener('error', ({ target }) => target instanceof HTMLScriptElement && leave(), {
    capture: true,
  });
  // A firewall may drop the request without a word.
  setTimeout(() => window.EmbeddedSandbox ?? leave(), PATIENCE_MS);

  // Nothing tells when Sandbox's script has loaded and its frame has not.
  addEventListener('DOMContentLoaded', () => {
    const link = Object.assign(document.createElement('a'), {
      href: graphiql,
      textContent: 'Use GraphiQL instead',
    });
    link.style.cssText =
      'position: fixed; right: 8px; bottom: 8px; padding: 4px 8px; border-radius: 6px; background: #fff; font: 12px system-ui';
    document.body.append(link);
  });
}
