const given = document.querySelector<HTMLMetaElement>('meta[name="base-path"]')?.content ?? '';

/**
 * The path of `PUBLIC_URL`, such as `/guildhall`; a page domain serves the same pages without it. The router's `Link`,
 * `Redirect` and `Route` add it themselves. Every other address of the service must begin with it.
 */
export const BASE_PATH = `${location.pathname}/`.startsWith(`${given}/`) ? given : '';

/** The path of the page that is open, as the router names it. */
export const currentPath = () => location.pathname.slice(BASE_PATH.length) || '/';
