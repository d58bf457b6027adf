import { browser } from './browser';

/** Follows redirects and keeps cookies, as a browser does. The service and the providers share a host, and so a jar. */
export class Visitor {
  cookies = new Map();

  constructor(service) {
    this.service = service;
  }

  get cookie() {
    return [...this.cookies].map((pair) => pair.join('=')).join('; ');
  }

  /** Calls the API from one of the service's pages. */
  get api() {
    const client = browser(this.service);
    return client.with({ headers: { ...client.headers, cookie: this.cookie } });
  }

  keep({ headers }) {
    for (const line of headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return this;
  }

  /** Returns `{ url, status, text }` of where it ends, or only the `url` of the first address that `stopsAt`. */
  async open(address, { form, stopsAt } = {}) {
    const url = new URL(address, this.service.url).href;
    if (stopsAt?.test(url)) return { url };
    const response = await fetch(url, {
      redirect: 'manual',
      headers: { cookie: this.cookie },
      ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    });
    this.keep(response);
    const text = await response.text();
    const next = response.headers.get('location');
    return next ? this.open(new URL(next, url), { stopsAt }) : { url, status: response.status, text };
  }
}
